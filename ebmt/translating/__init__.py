"""From texts to results: segments, exact matches, term voting and confidence."""
