"""Saving a running match, and the folder of saves."""
