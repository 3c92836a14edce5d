"""From aligned trees to examples: trees as arrays, their spans and patterns, cutting, counting."""
