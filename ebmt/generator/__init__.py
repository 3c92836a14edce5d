"""Gathering what can fill each span of an input tree, and searching for the best whole."""
