"""The public functions on a whole base: `build`, `rebuild`, `info` and `check`."""
