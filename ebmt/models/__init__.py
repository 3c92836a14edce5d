"""The models that score translation options. All are learned from the user's pairs."""
