"""Bug Battle and War of Bugs. The public surface is the command line; every module here is private."""
