"""What the game asks of the operating system: files, a worker process, and a command's output."""
