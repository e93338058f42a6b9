"""Finds words that the voice is asked for, and has no clip of."""

from bugbattle.client.kit.audio import clips
from bugbattle.client.shell.narrator import label_of


def without_clip(texts, players_text=()):
    """`players_text` are the names that only the system's voice can say."""
    allowed = set(map(clips.clip_name, players_text))
    pieces = (piece for text in texts for sentence in clips.pieces(text) for piece in sentence)
    return sorted(
        {each.words for each in pieces if not (each.clip or clips.clip_name(each.words) in allowed)}
    )


def said_and_offered(driver):
    """What the voice has said, and what it would say of the top screen's controls."""
    window, controls = driver.window, driver.controls.values()
    if not window.voice.guiding:
        return list(window.voice.recent)
    labels = [label_of(control, window.writings) for control in controls]
    refusals = [control.refusal for control in controls if control.refusal]
    return [*window.voice.recent, *labels, *refusals]
