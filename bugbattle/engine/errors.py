"""The errors that a player may meet. Each carries a message that names the cause."""

from pathlib import Path

from bugbattle.engine.messages import Text, msg


class UserError(Exception):
    """Bad input: an option, a file, an address."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class Refused(UserError):
    """An action that the rules do not allow."""


class FileError(UserError):
    """Something is wrong with a file. `detail` says what and where, for lists that already name the file."""

    def __init__(self, path: Path, cause: Text | OSError, *, line: int = 0, row: int = 0) -> None:
        self.detail = os_cause(cause) if isinstance(cause, OSError) else cause
        if line:
            self.detail = msg("line {line}: {cause}", line=line, cause=self.detail)
        elif row:
            self.detail = msg("row {row}: {cause}", row=row, cause=self.detail)
        if line or row:
            super().__init__(msg("{path}, {detail}", path=path, detail=self.detail))
        else:
            super().__init__(msg("{path}: {detail}", path=path, detail=self.detail))


def os_cause(error: OSError) -> str:
    """The system's own words for what failed, without the number and the path."""
    return error.strerror or str(error)
