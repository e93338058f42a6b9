"""Text for players, marked for translation and worded only when it is shown.

    msg("{name} has left.", name=seat.name)
    plural("Draw {n} card.", "Draw {n} cards.", count)

A message's id is its English template, as usual with gettext. Rules and sessions pass messages on, and the
LAN carries them, so each computer words them in its own language. `str(message)` does the wording.

For agreement, a translation may end in a gender, as "Biene [f]" does, and another may choose its words by the
gender of an argument: "{bug:f=Die|n=Das|Der} {bug}". A message with no gender has that of its first argument.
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
SWAPS = "swapped bugs"  # untranslated: the context in which a translator gives a lesson other bugs
ENGLISH = "en"
_FIGURE = "figure"  # the context of a number, whose separators are all that is translated

# Plain names only, unlike str.format: a template from a peer must not reach attributes or set a width.
PLACEHOLDER = re.compile(r"\{(\w+)\}")
AGREEMENT = re.compile(r"\{(\w+):([^{}]*)\}")
GENDER = re.compile(r" \[([a-z]{1,2})\]$")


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
_language, _code = _ENGLISH, ENGLISH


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


def noun(words: str, like: str) -> Text:
    """Words that stay as they are, with the gender that the shipped name `like` has for the reader."""
    return Message("{words}", (("words", words), ("like", content(like))))


def figure(number: float, decimals: int = 0) -> Text:
    """A number with the reader's separators, such as 12,000 or 1.5."""
    digits = f"{number:,.{decimals}f}" if decimals else f"{round(number):,}"
    return digits if digits.isdecimal() else Message(digits, context=_FIGURE)


def sign(operator: str) -> Text:
    """As the reader's schools write it."""
    # Translators: the signs for multiplying and dividing that your country's schools use.
    return {"×": msg_in("sign in a sum", "×"), "÷": msg_in("sign in a sum", "÷")}.get(operator, operator)


def capitalized(text: Text) -> Text:
    return replace(text, capital=True) if isinstance(text, Message) else text[:1].upper() + text[1:]


def sentence(clause: Text) -> Message:
    """A clause, such as an error's message, with a full stop."""
    return msg("{clause}.", clause=clause)


def joined(separator: str, parts: Iterable[Text]) -> Message:
    """Like `str.join`, for whole sentences or the items of a list."""
    args = tuple((str(index), part) for index, part in enumerate(parts))
    return Message(separator.join(f"{{{name}}}" for name, _ in args), args)


def in_turn(*parts: Text) -> Text:
    """Each part as a sentence of its own. Empty ones are left out."""
    said = [part if str(part).endswith((".", "!", "?")) else sentence(part) for part in parts if part]
    return joined(" ", said) if said else ""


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


def worded(text: Text, catalog: NullTranslations | None) -> str:
    """The wording for a reader with another language than this process; with None, in English."""
    return _word(text, catalog or _ENGLISH) if isinstance(text, Message) else text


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


def use_language(catalog: NullTranslations | None, code: str = ENGLISH) -> None:
    """Word all messages in this process with a gettext catalog; with None, in English."""
    global _language, _code
    _language, _code = catalog or _ENGLISH, code


def locale() -> str:
    """Of the language in use, such as "de" or "pt_BR"."""
    return _code


def _pairs(args: dict[str, Argument]) -> tuple[tuple[str, int | Text], ...]:
    return tuple((name, str(value) if isinstance(value, Path) else value) for name, value in args.items())


@functools.lru_cache(maxsize=4096)  # a screen words the same messages in every frame
def _word(message: Message, language: NullTranslations) -> str:
    given = dict(message.args)
    args = {
        name: _word(arg, language) if isinstance(arg, Message) else str(arg) for name, arg in message.args
    }
    template = _template(message, language)
    if template != message.id:
        template = GENDER.sub("", template)
        template = AGREEMENT.sub(
            lambda found: _agreeing(found[2], _gender(given.get(found[1]), language)), template
        )
    words = PLACEHOLDER.sub(lambda found: args.get(found[1], found[0]), template)
    return _FIRST_LETTER.sub(lambda found: found[0].upper(), words) if message.capital else words


def _template(message: Message, language: NullTranslations) -> str:
    if not message.id:
        return ""  # gettext keeps a catalog's header under the empty id
    if message.plural:
        return language.ngettext(message.id, *message.plural)
    if message.context == _FIGURE:
        return message.id.translate({ord(mark.id): _word(mark, language) for mark in _SEPARATORS})
    return language.pgettext(message.context, message.id) if message.context else language.gettext(message.id)


def _gender(arg: int | Text | None, language: NullTranslations) -> str:
    if not isinstance(arg, Message):
        return ""
    if found := GENDER.search(_template(arg, language)):
        return found[1]
    return next(filter(None, (_gender(inner, language) for _, inner in arg.args)), "")


def _agreeing(choices: str, gender: str) -> str:
    """`choices` is like "f,p=die|n=das|der". The last is for every other gender, and for none."""
    *marked, usual = choices.split("|")
    by_genders = (choice.partition("=") for choice in marked)
    return next((words for genders, _, words in by_genders if gender in genders.split(",")), usual)


_FIRST_LETTER = re.compile("^[¡¿]?.")
_SEPARATORS = (
    msg_in("between the thousands of a number", ","),
    msg_in("before the decimals of a number", "."),
)
