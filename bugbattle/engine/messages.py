"""Text for players, marked for translation and worded only when it is shown.

    msg("{name} has left.", name=seat.name)
    plural("Draw {n} card.", "Draw {n} cards.", count)

A message's id is its English template, as usual with gettext. Rules and sessions pass messages on, and the
LAN carries them, so each computer words them in its own language. `str(message)` does the wording.
"""

import functools
import re
from collections.abc import Iterable, Sequence
from gettext import NullTranslations
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bugbattle.engine.letters import END_ISOLATE, ISOLATE, has_right_to_left

CONTENT = "content"  # the gettext context of text from the files under assets/

# Plain names only, unlike str.format: a template from a peer must not reach attributes or set a width.
PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Message(Struct, frozen=True, array_like=True):
    id: str
    args: "tuple[tuple[str, int | str | Message], ...]" = ()
    context: str | None = None
    plural: tuple[str, int] | None = None  # the English plural template, and the count that picks a form
    capital: bool = False

    def __str__(self) -> str:
        return _word(self, _language)


Text = Message | str  # a plain string is shown as it is: a name, a number, a line of chat
Argument = Text | int | Path

_ENGLISH = NullTranslations()
_language = _ENGLISH


def msg(template: str, /, **args: Argument) -> Message:
    """One whole sentence or label. The template must be a literal, so that Babel can extract it."""
    return Message(template, _pairs(args) if args else ())


def msg_in(context: str, template: str, /, **args: Argument) -> Message:
    """For a short template whose English has several meanings, such as "Draw" or "Back"."""
    return Message(template, _pairs(args), context)


def plural(one: str, many: str, n: int, /, **args: Argument) -> Message:
    """A sentence that depends on a count, which its templates call {n}."""
    return Message(one, _pairs({"n": n, **args}), plural=(many, n))


def content(text: str) -> Text:
    """A name or a sentence from a map, race or lesson. Only the shipped ones have translations."""
    return Message(text, context=CONTENT) if text else ""


def capitalized(text: Text) -> Text:
    return replace(text, capital=True) if isinstance(text, Message) else text[:1].upper() + text[1:]


def sentence(clause: Text) -> Message:
    """A clause, such as an error's message, with a full stop."""
    return msg("{clause}.", clause=clause)


def joined(separator: str, parts: Iterable[Text]) -> Message:
    """Like `str.join`, for whole sentences or the items of a list."""
    args = tuple((str(index), part) for index, part in enumerate(parts))
    return Message(separator.join(f"{{{name}}}" for name, _ in args), args)


def one_of(items: Sequence[Text]) -> Text:
    """A list such as "ant, bee or moth"."""
    *first, last = items
    return msg("{items} or {last}", items=joined(", ", first), last=last) if first else last


def all_of(items: Sequence[Text]) -> Text:
    """A list such as "ant, bee and moth"."""
    *first, last = items
    return msg("{items} and {last}", items=joined(", ", first), last=last) if first else last


def english(text: Text) -> str:
    """The wording that is the same on every computer, for ids, logs and stored data."""
    return _word(text, _ENGLISH) if isinstance(text, Message) else text


def isolated(text: Text) -> str:
    """The wording for drawing, in which a name that runs from right to left cannot disorder its sentence."""
    if not isinstance(text, Message):
        return text
    words = str(text)
    return _word(_isolate_arguments(text), _language) if has_right_to_left(words) else words


def _isolate_arguments(message: Message) -> Message:
    def isolate(arg: int | str | Message) -> int | str | Message:
        if isinstance(arg, Message) and arg.context != CONTENT:
            return _isolate_arguments(arg)
        return f"{ISOLATE}{arg}{END_ISOLATE}" if has_right_to_left(str(arg)) else arg

    return replace(message, args=tuple((name, isolate(arg)) for name, arg in message.args))


def use_language(translations: NullTranslations | None) -> None:
    """Word all messages in this process with a gettext catalog; with None, in English."""
    global _language
    _language = translations or _ENGLISH


def locale() -> str:
    """Of the language in use, as its catalog names it, such as "de" or "pt_BR"."""
    return _language.info().get("language") or "en"


def _pairs(args: dict[str, Argument]) -> tuple[tuple[str, int | Text], ...]:
    return tuple((name, str(value) if isinstance(value, Path) else value) for name, value in args.items())


@functools.lru_cache(maxsize=4096)  # a screen words the same messages in every frame
def _word(message: Message, language: NullTranslations) -> str:
    if not message.id:
        return ""  # gettext keeps a catalog's header under the empty id
    if message.plural:
        template = language.ngettext(message.id, *message.plural)
    elif message.context:
        template = language.pgettext(message.context, message.id)
    else:
        template = language.gettext(message.id)
    args = {
        name: _word(arg, language) if isinstance(arg, Message) else str(arg) for name, arg in message.args
    }
    words = PLACEHOLDER.sub(lambda found: args.get(found[1], found[0]), template)
    return words[:1].upper() + words[1:] if message.capital else words
