"""From a path through the forest to a derivation and its text."""
