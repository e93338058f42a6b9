"""The errors that a player may meet. Their text is shown as it is, so it names the cause."""


class UserError(Exception):
    """Bad input: an option, a file, an address."""


class Refused(UserError):
    """An action that the rules do not allow."""
