"""From text to phrase dependency trees, in both languages."""
