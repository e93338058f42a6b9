"""Drawing the table, with its sites, bugs and routes."""
