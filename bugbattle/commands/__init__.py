"""What needs no window."""
