"""A pseudo-language, in which no message has a plain ASCII letter. Text with one was not marked."""

import contextlib
import functools
import io
import re
import string
from collections.abc import Collection, Iterator
from gettext import GNUTranslations
from unittest import mock

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from bugbattle.client.kit.cache import clear_caches
from bugbattle.engine.messages import SWAPS, use_language
from tools.translation.catalog import template

_ACCENTED = "áбçďéфğĥíĵķļṃñóþǫŕšťúвŵжýž"
_ACCENTS = str.maketrans(string.ascii_letters, _ACCENTED + _ACCENTED.upper())


@functools.cache
def translations() -> GNUTranslations:
    """Made from the extracted template, so a message that extraction misses stays in English."""
    catalog = Catalog("en", charset="utf-8")
    for message in template():
        if message.id and message.context != SWAPS:
            words = _accent(message.id) if isinstance(message.id, str) else tuple(map(_accent, message.id))
            catalog.add(message.id, words, context=message.context)
    write_mo(compiled := io.BytesIO(), catalog)
    compiled.seek(0)
    return GNUTranslations(compiled)


@contextlib.contextmanager
def spoken() -> Iterator[None]:
    use_language(translations())
    clear_caches()
    try:
        with mock.patch("bugbattle.engine.languages.use_language"):  # a job run in this process would end it
            yield
    finally:
        use_language(None)
        clear_caches()


def unmarked(text: str, allowed: Collection[str] = ()) -> list[str]:
    """The words in plain letters, except for file names, single letters and the `allowed` phrases."""
    for phrase in sorted(allowed, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(phrase)}(?!\w)", " ", text, flags=re.IGNORECASE)
    text = re.sub(r"\S*[/\\]\S*|\S+\.(csv|xlsx|json|save|pdf|png|jpg)\b", " ", text)
    return re.findall(r"[A-Za-z]{2,}", text)


def _accent(words: str) -> str:
    return "".join(
        part if part.startswith("{") else part.translate(_ACCENTS) for part in re.split(r"(\{\w+\})", words)
    )
