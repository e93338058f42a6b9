"""The files that players edit: reading, validating and listing them."""
