"""What the pairs added since a build teach. It is kept in memory, and follows each change."""
