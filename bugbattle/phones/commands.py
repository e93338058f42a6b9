"""All that a phone may send. assets/phone/types.js has the same types."""

from typing import Annotated, Any

from msgspec import Meta, Struct

Short = Annotated[str, Meta(max_length=200)]


class Command(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class Hello(Command, frozen=True, tag="hello"):
    """The first message, with whichever of these the phone has."""

    secret: Short = ""  # from the QR code
    code: Short = ""  # that was typed
    token: Short = ""  # from an earlier visit


class Join(Command, frozen=True, tag="join"):
    """With the name of a player whose phone is away, it asks for their seat."""

    name: Short
    avatar: Short = ""


class Chat(Command, frozen=True, tag="chat"):
    text: Short
    ready_made: bool = False


class Leave(Command, frozen=True, tag="leave"):
    pass


class Resume(Command, frozen=True, tag="resume"):
    """Ends a pause."""


class PickOption(Command, frozen=True, tag="pick"):
    """In the lobby, one of the game's seat options."""

    option: Annotated[str, Meta(max_length=20)]
    value: Annotated[int, Meta(ge=0, le=255)]


class Move(Command, frozen=True, tag="move"):
    """For the game's controller, which has commands of its own."""

    move: dict[str, Any]


AnyCommand = Hello | Join | Chat | Leave | Resume | PickOption | Move
