"""What every game's match screen shares."""
