"""The player's own files: listing, picking and keeping them."""
