"""What the other packages stand on: kernels, caches, hashes and checksums."""
