"""Making a base: read, parse, align, cut and count, store, tune."""
