"""Plain text: scripts, languages, sentence splitting and inline codes."""
