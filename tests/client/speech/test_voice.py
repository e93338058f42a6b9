"""The voice: which clips it takes for a text, and in what order it says lines."""

import gettext
import subprocess
import sys
import time

import pygame
import pytest

from bugbattle.cards.deck import Card
from bugbattle.cards.sums import Sum
from bugbattle.cards.wording import announcement, equation
from bugbattle.client.cards.speech import card_label
from bugbattle.client.kit.audio import clips, system_voice
from bugbattle.client.kit.audio.sound import Sounds
from bugbattle.client.kit.audio.voice import Voice
from bugbattle.engine.messages import msg, plural, use_language

LONG = "Get rid of your cards to win! The card on the mat is blue."


@pytest.fixture
def voice(monkeypatch):
    """`heard` has the words of each sentence that was begun, and `asked` what the system's voice got."""
    voice = Voice(Sounds())
    voice.heard, voice.asked, begin = [], [], voice._begin
    voice.system.program = "espeak"
    voice.system.say = lambda *request: voice.asked.append(request)

    def note(sentence):
        voice.heard.append(" ".join(piece.words for piece in sentence))
        begin(sentence)

    monkeypatch.setattr(voice, "_begin", note)
    yield voice
    voice.close()


def finish(voice):
    while voice.speaking:
        voice.update(0.05)
    return voice.heard


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (announcement(Card("green", "grasshopper", 4, "jump")), "green-grasshopper | jump"),
        (equation(Sum(7, "×", 8, 56)), "7 times-8 is-56"),
        (equation(Sum(7, "×", 8, 56), "?"), "7 times-8 is-what"),
        (card_label(Card("red", "ant", 56, sum=(7, "×", 8))), "red-ant | 7 times-8"),
        (card_label(Card("red", "ant", 56, sum=(56, "÷", 7))), "red-ant | what divided-by-7 is-8"),
        (card_label(Card("red", "ant", 7), "ends"), "red | 7"),
        ("1250", "1 thousand 2 hundred 50"),
        (
            plural("It skips the next player.", "It skips the next {n} players.", 1),
            "it-skips-the-next-player",
        ),
        (msg("Well done, {name}!", name="Маша"), "well-done"),
        (msg("{name} has a seat already.", name="Maya"), "this-player has-a-seat-already"),
        (msg("{name} has a seat already.", name="Dot"), "dot has-a-seat-already"),
    ],
)
def test_a_text_finds_its_clips(text, names):
    assert " | ".join(" ".join(each.clip.stem for each in one) for one in clips.pieces(text)) == names


def test_a_clip_plays_on_a_channel_that_no_sound_effect_takes(voice):
    voice.say(LONG)
    voice.update(0)  # this one begins to decode it
    voice.update(0)
    speech = pygame.Channel(0).get_sound()
    for _ in range(20):
        voice._sounds.play("win")
    assert speech.get_length() > 1
    assert pygame.Channel(0).get_sound() is speech
    voice.hush()
    assert not pygame.Channel(0).get_busy()


def test_a_line_interrupts_unless_it_is_queued(voice):
    voice.say(LONG)
    voice.update(0.1)
    voice.say("Your turn!")
    voice.say("Red ant", queue=True)
    assert finish(voice) == ["Get rid of your cards to win!", "Your turn!", "Red ant"]


def test_only_the_latest_line_of_a_topic_waits_and_not_beyond_its_patience(voice):
    voice.say(LONG)
    voice.say("Jump!", queue=True, patience=1)
    for card in ("Red ant", "Red bee"):
        voice.say(card, queue=True, topic="card")
    voice.say("Your turn!", queue=True)
    assert finish(voice)[2:] == ["Red bee", "Your turn!"]


def test_a_muted_voice_keeps_nothing_for_later(voice):
    voice.volume = 0
    voice.say("Red ant")
    voice.volume = 1
    assert (finish(voice), list(voice.recent)) == ([], ["Red ant"])


def test_only_a_sentence_with_homemade_words_goes_to_the_systems_voice(voice):
    voice.say(announcement(Card("red", "unicorn", 4, "jump")))
    assert (finish(voice), voice.asked) == (["red unicorn.", "Jump!"], [("red unicorn.", "en")])


def test_in_another_language_everything_goes_to_the_systems_voice(voice):
    german = gettext.NullTranslations()
    german.gettext = {"Your turn!": "Du bist dran!"}.get
    use_language(german, "de_DE")
    try:
        voice.say(msg("Your turn!"))
        finish(voice)
    finally:
        use_language(None)
    assert voice.asked == [("Du bist dran!", "de_DE")]


@pytest.mark.parametrize(
    ("program", "locale", "wanted"),
    [
        ("/usr/bin/espeak-ng", "en", "-v en-us"),
        ("/usr/bin/espeak", "pt_BR", "-v pt-br"),
        ("/usr/bin/spd-say", "de", "--language de"),
        ("/usr/bin/say", "en", "-v Samantha"),
        ("/usr/bin/say", "pt_BR", "-v Eddy (Portuguese (Brazil))"),
        ("powershell.EXE", "de_AT", "-eq 'de' } | Sort-Object { $_.Culture.Name -ne 'de-AT' }"),
        ("powershell.EXE", "'; not a locale", "-eq 'en'"),
    ],
)
def test_each_systems_program_is_asked_for_the_language(monkeypatch, program, locale, wanted):
    voices = (
        b"Bells               en_US    # Time flies.\nJoana               pt_PT    # Ol\xc3\xa1.\n"
        b"Eddy (Portuguese (Brazil)) pt_BR    # Ol\xc3\xa1.\nSamantha            en_US    # Hello.\n"
    )
    monkeypatch.setattr("subprocess.run", lambda *args, **_: subprocess.CompletedProcess(args, 0, voices))
    assert wanted in " ".join(system_voice.options(program, locale))


def test_the_systems_program_reads_the_words_from_its_input_and_is_ended_with_the_game(monkeypatch, tmp_path):
    heard = tmp_path / "heard"
    talk = "import sys, time; open(sys.argv[1], 'wb').write(sys.stdin.buffer.read()); time.sleep(200)"
    monkeypatch.setattr(system_voice, "options", lambda *_: ["-c", talk, str(heard)])
    voice = system_voice.SystemVoice()
    voice.program = sys.executable
    voice.say("--Käfer", "de")
    thread = voice._thread
    while not (heard.exists() and heard.read_bytes()):
        time.sleep(0.01)
    assert (heard.read_bytes().decode(), voice.speaking) == ("--Käfer", True)
    voice.close()
    thread.join(timeout=20)
    assert not thread.is_alive()
