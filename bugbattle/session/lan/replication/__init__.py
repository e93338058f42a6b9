"""The table as a replica of the log, and the checks on what the log holds."""
