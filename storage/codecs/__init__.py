"""How arrays and records are packed into blobs."""
