"""Katakana back into English spellings."""
