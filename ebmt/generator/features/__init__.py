"""The features of the log-linear model, and their weights."""
