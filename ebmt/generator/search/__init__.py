"""Cube pruning over the spans of the input tree."""
