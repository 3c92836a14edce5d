"""Building, describing and checking a base, and fetching the background and English model."""
