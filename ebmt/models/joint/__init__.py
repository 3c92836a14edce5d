"""The neural joint model, which scores words, their order and unaligned tokens."""
