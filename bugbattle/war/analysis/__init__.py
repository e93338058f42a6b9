"""Read-only questions about a position, shared by screens and bots."""
