"""Example extraction: aligned trees as arrays, their spans and patterns, cutting and counting."""
