"""Who is playing, and how they look."""
