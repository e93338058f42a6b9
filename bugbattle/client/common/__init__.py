"""Pages and dialogs that several screens share."""
