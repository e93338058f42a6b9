"""The shared state of a table, and the orders that change it."""
