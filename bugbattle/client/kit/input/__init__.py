"""Named input actions, the controls that take them, and text editing."""
