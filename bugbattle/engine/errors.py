"""The errors that a player may meet. Their text is shown as it is, so it names the cause."""


class Mistake(Exception):
    """Bad input: an option, a file, an address."""


class Refused(Mistake):
    """An action that the rules do not allow."""
