"""The errors that a player may meet. Each carries a message that names the cause."""

from bugbattle.engine.messages import Text


class UserError(Exception):
    """Bad input: an option, a file, an address."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class Refused(UserError):
    """An action that the rules do not allow."""
