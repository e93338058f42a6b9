"""What peers send, and its bytes."""
