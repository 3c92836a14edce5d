"""The HTTP server. Its libraries are the `server` extra, so nothing else imports this package."""
