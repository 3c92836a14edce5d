"""The generator: gathers what can fill each span of an input tree, and searches for the best whole."""
