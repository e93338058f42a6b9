"""Renders words with Piper, as small Ogg Opus files that are trimmed and equally loud."""

import io
import json
import re
from pathlib import Path

import numpy as np
import onnxruntime
import pyloudnorm
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from mutagen.oggopus import OggOpus
from numpy.typing import NDArray
from piper import PiperVoice, SynthesisConfig
from piper.config import PiperConfig

Samples = NDArray[np.float32]

_REPOSITORY, _MODEL = "rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
_RATE = 24000  # the nearest to the model's that Opus has
_COMPRESSION = 0.935  # about 22 kbit/s
_LOUDNESS = -19  # LUFS
_PEAK = 0.9
_SILENCE = 0.012  # of the peak
_MARGIN = 0.025  # seconds kept before the first sound and after the last


class Speaker:
    def __init__(self, threads: int) -> None:
        config = json.loads(Path(hf_hub_download(_REPOSITORY, f"{_MODEL}.json")).read_bytes())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(hf_hub_download(_REPOSITORY, _MODEL), options)
        self._voice = PiperVoice(config=PiperConfig.from_dict(config), session=session)

    def phonemes(self, word: str) -> str:
        return "".join(phoneme for sentence in self._voice.phonemize(word) for phoneme in sentence)

    def render(self, words: str, slowness: float) -> bytes:
        """The model draws random numbers, so each take is different."""
        words = re.sub(r"\]\]([.,!?:])", r"\1]]", words)  # Piper drops a mark that follows [[phonemes]]
        chunks = self._voice.synthesize(words, SynthesisConfig(length_scale=slowness, noise_scale=0.5))
        samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
        samples = _leveled(_trimmed(soxr.resample(samples, self._voice.config.sample_rate, _RATE)))
        file = io.BytesIO()
        soundfile.write(file, samples, _RATE, "OPUS", format="OGG", compression_level=_COMPRESSION)
        tags = OggOpus(io.BytesIO(file.getvalue()))
        file.seek(0)
        tags.save(file, padding=lambda _: 0)  # the room for tags is a quarter of a short clip
        return file.getvalue()


def _trimmed(samples: Samples) -> Samples:
    margin = round(_MARGIN * _RATE)
    loud = np.flatnonzero(np.abs(samples) > _SILENCE * np.abs(samples).max())
    kept = np.pad(samples, margin)[loud[0] : loud[-1] + 2 * margin]
    fade = np.linspace(0, 1, margin // 2)
    kept[: len(fade)] *= fade
    kept[-len(fade) :] *= fade[::-1]
    return kept


def _leveled(samples: Samples) -> Samples:
    repeated = np.tile(samples, 1 + 2 * _RATE // len(samples))  # the meter needs more than a short word
    gain = 10 ** ((_LOUDNESS - pyloudnorm.Meter(_RATE).integrated_loudness(repeated)) / 20)
    leveled: Samples = samples * min(gain, _PEAK / np.abs(samples).max())
    return leveled
