"""The panels beside the editor's board."""
