"""Translation options: the ways to render each span of the input, by where they come from."""
