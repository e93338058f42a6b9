"""Lets a phone's browser be a seat. docs/developers/phones.md has the design.

This package is imported only when phones are switched on.
"""
