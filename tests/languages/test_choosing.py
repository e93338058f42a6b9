"""Which language a command, a window and a phone get, and catalogs in the player's folder."""

import json

import pypdf
import pytest

from bugbattle.cards.decks import library
from bugbattle.cards.decks.library import name_here, standard_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.wording import card_count
from bugbattle.cli import main
from bugbattle.client.printing.dialog import PrintDialog, usual_paper
from bugbattle.client.printing.print_job import PrintJob, make_pdf
from bugbattle.client.shell.background import Background, Job
from bugbattle.client.shell.language import use_players_language
from bugbattle.engine import languages
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import locale, msg
from bugbattle.language import switch_language
from bugbattle.session.table.seats import HERE, ME, MatchPlan, SeatRequest
from tools import gallery
from tools.scenes.lan import lan_table

REFUSED = ["play", "cards", "--headless", "--seats", "me"]


@pytest.fixture
def system(monkeypatch):
    """The system's languages, with the variable unset."""
    monkeypatch.delenv(languages.VARIABLE)
    wanted = [{"language": "tlh", "country": None}, {"language": "de", "country": "AT"}]
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: wanted)


@pytest.fixture
def own(home):
    (folder := home / "languages").mkdir(parents=True)
    return folder


def refusal(capsys, *args):
    assert main(list(args)) == 2
    return capsys.readouterr().err


def test_a_command_answers_in_english_unless_a_language_is_set(system, capsys, monkeypatch):
    english = refusal(capsys, *REFUSED)
    assert "2 to 8 seats" in english
    monkeypatch.setenv(languages.VARIABLE, "es_MX.UTF-8")
    spanish, german = refusal(capsys, *REFUSED), refusal(capsys, *REFUSED, "--language", "DE")
    assert len({english, spanish, german}) == 3
    assert refusal(capsys, "--language", "de", *REFUSED) == german


def test_an_unknown_language_is_refused_with_those_that_there_are(capsys):
    assert "en, de or es" in refusal(capsys, "missions", "--language", "../xx")


@pytest.mark.parametrize(
    "command",
    [
        "missions",
        "play war --headless --seed 1 --mission bath-time --seats random",
        "play cards --headless --seed 1 --deck standard-en",
        "sim swarm --games 2 --seed 1 --deck standard-en",
    ],
)
def test_json_is_the_same_in_every_language(command, capsys):
    def lines(language):
        assert main([*command.split(), "--language", language]) == 0
        found = map(json.loads, capsys.readouterr().out.splitlines())
        return [{key: value for key, value in line.items() if "second" not in key} for line in found]

    assert lines("en") == lines("de")


def test_a_save_with_another_languages_deck_replays_in_english(tmp_path, capsys):
    save = str(tmp_path / "partida.save")
    assert main(["play", "cards", "--headless", "--save", save, "--language", "es"]) == 0
    over = capsys.readouterr().out.splitlines()[-1]
    assert main(["replay", save, "--verify"]) == 0
    assert capsys.readouterr().out.splitlines() == [over]


def test_a_window_follows_the_system_until_a_flag_is_picked(system, monkeypatch):
    monkeypatch.setattr("bugbattle.client.app.run", lambda: None)
    assert (main([]), locale()) == (0, "de")
    with gallery.sealed_window(gallery.SIZES[0]) as driver:
        driver.click("Language")
        driver.click("es")
        driver.blemishes()
        assert "Expedición" in [writing.text for writing in driver.window.writings]
        assert driver.window.settings.language == "es"
        driver.click("Language")
        driver.click("de")
        assert driver.window.settings.language == ""


@pytest.mark.parametrize(
    ("settings", "code"), [('{"language": "es"}', "es"), ('{"language": "fr"}', "de"), ("{", "de")]
)
def test_a_pick_is_kept_while_there_is_such_a_language(system, own, settings, code):
    (own.parent / "settings.json").write_text(settings)
    use_players_language()
    assert locale() == code


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_catalog_in_the_players_folder_is_a_language_at_once(own, encoding):
    (own / "fr.po").write_text('msgid "Settings"\r\nmsgstr "Réglages"\r\n', encoding, newline="")
    languages.use(languages.named("fr-CA"))
    assert [str(msg("Settings")), str(msg("Quit"))] == ["Réglages", "Quit"]
    assert (languages.own_name("fr"), standard_deck()) == ("Français", standard_deck("en"))


def test_a_compiled_catalog_is_kept_until_it_is_outdated_or_damaged(own, home, monkeypatch):
    def quit_at_the_next_launch():
        languages._stacked.cache_clear()
        return languages.catalog("fr").gettext("Quit")

    for word in ("Quitter", "Sortir!"):
        (own / "fr.po").write_text(f'msgid "Quit"\nmsgstr "{word}"\n')
        assert quit_at_the_next_launch() == word
    (kept,) = (home / "cache").iterdir()
    kept.write_bytes(kept.read_bytes().replace(b"Sortir", b"Partir"))
    assert quit_at_the_next_launch() == "Sortir!"
    monkeypatch.delattr(languages, "entries_of")
    assert quit_at_the_next_launch() == "Sortir!"


def test_a_catalog_is_read_although_it_cannot_be_kept(own, home):
    (home / "cache").touch()
    (own / "fr.po").write_text('msgid "Quit"\nmsgstr "Quitter"\n')
    assert languages.catalog("fr").gettext("Quit") == "Quitter"


def test_a_match_reads_no_other_languages_deck(monkeypatch):
    library._standard_deck.cache_clear()
    library._read.cache_clear()
    monkeypatch.delattr(library, "translated_deck")
    assert main(["sim", "cards", "--games", "1"]) == 0


def test_a_players_catalog_corrects_a_shipped_one(own):
    untranslated = 'msgid "{n} card"\nmsgid_plural "{n} cards"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    (own / "de.po").write_text(f'msgid "Quit"\nmsgstr "Tschüss"\n\n{untranslated}', "utf-8")
    languages.use("de")
    assert str(card_count(2)) == "2 Karten"
    assert [str(msg("Settings")), str(msg("Quit"))] == ["Einstellungen", "Tschüss"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('msgid "Quit"\nmsgstr "Fin"\nQuitter\n', "line 3"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=open(n);\\n"\n', "header"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(1/n);\\n"\n', "header"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=1%(n-1000);\\n"\n', "header"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals*=2; plural=n;\\n"\n', "header"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=9999999; plural=n;\\n"\nmsgid "a"\nmsgstr ""', "header"),
    ],
)
def test_a_broken_catalog_is_named_and_changes_nothing(own, text, cause):
    (own / "fr.po").write_text(text)
    with pytest.raises(FileError, match=f"fr.po.*{cause}"):
        languages.use("fr")
    assert locale() == "en"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(",24,", ",25,", "row 21"), (",snail", ",bee", "same picture")],
)
def test_a_languages_deck_that_could_not_be_taught_with_is_refused(own, capsys, old, new, cause):
    (own / "it.po").write_text("# Begun")
    deck = (languages.folders()[0] / "es.csv").read_text("utf-8")
    (own / "it.csv").write_text(deck.replace(old, new), "utf-8")
    assert cause in refusal(capsys, "missions", "--language", "it")


def translate(capsys, code):
    assert main(["translate", code]) == 0
    out, err = capsys.readouterr()
    return json.loads(out), err


def test_a_translator_gets_every_message_and_a_deck_and_keeps_their_work(own, capsys):
    path, every = own / "pt_BR.po", len(languages.entries_of(languages.folders()[0] / "de.po"))
    assert translate(capsys, "pt-br") == ({"catalog": str(path), "messages": every, "translated": 0}, "")
    text = path.read_text("utf-8")
    for words, own_words in (("Quit", "Sair"), ("Player {number}", "Jogador {número}")):
        text = text.replace(f'msgid "{words}"\nmsgstr ""', f'msgid "{words}"\nmsgstr "{own_words}"')
    path.write_text(text, "utf-8")
    deck = own / "pt_BR.csv"
    deck.write_text(deck.read_text("utf-8").replace("ladybug", "joaninha"), "utf-8")
    report, faults = translate(capsys, "pt_BR")
    assert report["translated"] == 2
    assert "'Player {number}': there is no placeholder {número}" in faults
    switch_language("pt_BR")
    assert [str(msg("Quit")), str(card_count(2))] == ["Sair", "2 cards"]
    assert "joaninha" in {card.species for card in standard_deck()}


def test_a_few_handwritten_lines_are_kept_and_given_to_no_other_message(own, capsys):
    (own / "fr.po").write_text('msgid "Play"\nmsgstr "Jouer"\n')
    assert translate(capsys, "fr")[0]["translated"] == 1
    assert (own / "fr.po").read_text("utf-8").count("Jouer") == 1


def test_a_shipped_language_is_begun_from_its_catalog_and_keeps_its_deck(own, capsys):
    report, faults = translate(capsys, "de")
    assert (report["translated"], faults) == (report["messages"], "")
    assert [path.name for path in own.iterdir()] == ["de.po"]


@pytest.mark.parametrize("code", ["French", "en", "../fr", ""])
def test_only_another_languages_code_can_be_translated(own, capsys, code):
    assert "such as fr" in refusal(capsys, "translate", code)
    assert list(own.iterdir()) == []


@pytest.mark.parametrize(
    ("country", "language", "paper"),
    [
        ("US", "en", "letter"),
        ("MX", "es", "letter"),
        ("US", "de", "a4"),
        ("GB", "en", "a4"),
        (None, "es", "a4"),
    ],
)
def test_the_paper_follows_the_country_and_the_language(monkeypatch, country, language, paper):
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: [{"language": "en", "country": country}])
    languages.use(language)
    assert usual_paper() == paper


@pytest.mark.slow
def test_sheets_are_printed_in_the_windows_language(tmp_path):
    languages.use("de")
    with gallery.sealed_window(gallery.SIZES[0]) as driver:
        driver.window.push(dialog := PrintDialog(driver.window))
        dialog.start(Job(make_pdf, (PrintJob("cards", tmp_path / "karten.pdf", backs=False),)))
        dialog.update(0)
        dialog._background._running[1].result()
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(tmp_path / "karten.pdf").pages)
    assert "Marienkäfer" in text
    assert "penalty" not in text


@pytest.mark.slow
def test_a_job_that_writes_no_file_does_without_the_catalog():
    languages.use("de")
    background = Background()
    try:
        background.update([Job(locale, ())], 0)
        assert background._running[1].result() == "en"
    finally:
        background.close()


@pytest.mark.parametrize(
    ("chosen", "reader", "shown"),
    [("standard", "en", "standard"), ("standard", "de", "standard-en"), ("standard-de", "de", "standard")],
)
def test_a_lobby_names_a_standard_deck_by_its_language_unless_that_is_the_readers(chosen, reader, shown):
    with gallery.sealed_window(gallery.SIZES[0]) as driver:
        session = lan_table(driver, "cards")
        plan = MatchPlan(CARDS, [SeatRequest(ME), SeatRequest("normal")], {"deck": chosen})
        session.table.apply(HERE, session.arranger.configure(plan, HERE))
        driver.screen._rules.refresh()
        languages.use(reader)
        assert driver.screen._rules._values()["deck"] == shown


def test_a_hosts_standard_deck_is_named_by_its_language_if_that_is_not_ours():
    names = [name_here("standard", standard_deck(code)) for code in ("en", "de")]
    assert names == ["standard", "standard-de"]


def test_a_copy_of_the_standard_deck_keeps_its_own_name():
    assert name_here("mine", standard_deck()) == "mine"
