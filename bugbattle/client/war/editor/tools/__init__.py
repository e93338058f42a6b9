"""Editing with the mouse and the keyboard."""
