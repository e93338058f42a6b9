"""Running a peer on real sockets."""
