"""The models that rank what the examples offer. All are learned from the user's pairs."""
