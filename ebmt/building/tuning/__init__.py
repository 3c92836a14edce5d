"""Fitting the feature weights and the confidence model to held-out pairs."""
