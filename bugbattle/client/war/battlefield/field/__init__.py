"""Drawing the sites, bugs and routes on the table."""
