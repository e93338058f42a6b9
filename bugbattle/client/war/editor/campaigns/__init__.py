"""The editor that puts missions in order, on a picture."""
