"""The SQL statements, by who needs them."""
