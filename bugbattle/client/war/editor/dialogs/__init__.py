"""The map editor's dialogs."""
