"""The file syntaxes that both reading a memory and filling a document need."""
