"""Synthesize the game's music from the scores in ``tools/audio/scores``.

Run ``python tools/make_music.py`` to rewrite ``assets/music``, after ``pip install -e ".[music]"``. With the
same libraries, a file changes only when its score or an instrument does.
"""

import argparse
import io
from pathlib import Path

import numpy as np
import soundfile
from mutagen.ogg import OggPage

from tools.audio import measures
from tools.audio.harmony import wrong_notes
from tools.audio.mixing import TRACK_RATE, render
from tools.audio.score import read_scores
from tools.audio.synthesis import Signal

MUSIC_DIR = Path(__file__).resolve().parent.parent / "assets" / "music"
LOUDEST_CLICK = -56  # dB


def encode(loop: Signal) -> bytes:
    """Ogg Vorbis. The encoder draws the stream's serial number at random, so it is replaced."""
    encoded = io.BytesIO()
    with soundfile.SoundFile(encoded, "w", TRACK_RATE, 2, format="OGG", compression_level=0.4) as file:
        for start in range(0, len(loop), TRACK_RATE):  # libsndfile overflows its stack on one long block
            file.write(loop[start : start + TRACK_RATE])
    encoded.seek(0)
    pages = []
    while encoded.tell() < len(encoded.getbuffer()):
        page = OggPage(encoded)
        page.serial = 1
        pages.append(page.write())
    return b"".join(pages)


def encode_without_click(loop: Signal) -> bytes:
    """Vorbis is lossy, so a loop's ends can come out apart. Move the cut by a few samples until they meet."""
    for shift in range(0, 200, 5):
        encoded = encode(np.roll(loop, shift, axis=0))
        if measures.click(soundfile.read(io.BytesIO(encoded))[0]) < LOUDEST_CLICK:
            return encoded
    raise SystemExit("The loop clicks wherever it is cut.")


def main() -> None:
    scores = read_scores()
    parser = argparse.ArgumentParser(description="Synthesize the game's music.")
    parser.add_argument("folder", nargs="?", type=Path, default=MUSIC_DIR, help="where to write it")
    parser.add_argument("--only", choices=scores, help="make just this track")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for name in [args.only] if args.only else scores:
        if wrong := list(wrong_notes(scores[name])):
            raise SystemExit("\n".join(f"{name}, {problem}" for problem in wrong))
        path = args.folder / f"{name}.ogg"
        path.write_bytes(encode_without_click(render(scores[name])))
        loop, _ = soundfile.read(path)
        print(
            f"{name}: {len(loop) / TRACK_RATE:.0f} s, {path.stat().st_size // 1000} KB, "
            f"{measures.loudness(loop, TRACK_RATE):.2f} LUFS, peak {measures.peak(loop):.1f} dB, "
            f"click {measures.click(loop):.0f} dB"
        )


if __name__ == "__main__":
    main()
