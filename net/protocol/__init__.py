"""The protocol's state machines. They use no sockets and no clock."""
