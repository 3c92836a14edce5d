"""What a translator does before a job: analysing the file, and drawing up a glossary."""
