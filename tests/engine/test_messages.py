import io
import pickle
from gettext import GNUTranslations

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from bugbattle.engine.codec import pack, unpack
from bugbattle.engine.messages import (
    Message,
    all_of,
    capitalized,
    content,
    english,
    msg,
    msg_in,
    plural,
    use_language,
)

CARDS = ("{name} draws {n} card.", "{name} draws {n} cards.")


@pytest.fixture
def polish():
    """A language with three plural forms."""
    catalog = Catalog("pl", charset="utf-8")
    catalog.add(CARDS, ("{n} kartę bierze {name}.", "{n} karty bierze {name}.", "{n} kart bierze {name}."))
    catalog.add("Draw", "Dobierz", context="take a card")
    catalog.add("Draw", "Remis")
    catalog.add("ant", "mrówka", context="content")
    write_mo(compiled := io.BytesIO(), catalog)
    compiled.seek(0)
    yield GNUTranslations(compiled)
    use_language(None)


def test_a_message_is_worded_in_the_language_of_the_moment_it_is_shown(polish):
    messages = [plural(*CARDS, n, name=capitalized(content("ant"))) for n in (1, 2, 5)]
    assert list(map(str, messages)) == ["Ant draws 1 card.", "Ant draws 2 cards.", "Ant draws 5 cards."]
    use_language(polish)
    assert list(map(str, messages)) == [
        "1 kartę bierze Mrówka.",
        "2 karty bierze Mrówka.",
        "5 kart bierze Mrówka.",
    ]
    assert english(messages[1]) == "Ant draws 2 cards."


def test_a_context_tells_two_meanings_apart_and_a_missing_translation_falls_back_to_english(polish):
    use_language(polish)
    shown = [msg("Draw"), msg_in("take a card", "Draw"), msg("Undo"), msg("")]
    assert list(map(str, shown)) == ["Remis", "Dobierz", "Undo", ""]


@pytest.mark.parametrize("name", ["{other}", "{0}", "{name.__class__}", "%s", "{", "\\1"])
def test_players_text_stays_text(name):
    assert str(msg("{name} beats {other}", name=name, other="Dot")) == f"{name} beats Dot"
    assert str(all_of([name, "Dot", name])) == f"{name}, Dot and {name}"
    assert str(content(name)) == name


def test_a_message_survives_the_lan_and_the_worker():
    message = plural(*CARDS, 2, name=all_of(["Соня", content("ant")]))
    assert unpack(pack(message), Message) == pickle.loads(pickle.dumps(message)) == message
