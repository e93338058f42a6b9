"""The map editor. It shows a map with the battlefield's own board, and leaves every change to war/edits."""
