"""The HTTP and MCP servers. Their libraries are extras, so only the commands import them."""
