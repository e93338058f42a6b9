"""Has Whisper write down what clips say."""

import io
import warnings
from collections.abc import Iterator, Mapping

import numpy as np
import soundfile
import soxr
import torch
import transformers

from tools.speech.speaker import Samples

_MODEL = "openai/whisper-base"
_RATE = 16000
_WINDOW = 24 * _RATE  # Whisper takes 30 s at a time, and tends to drop the last words of a full window
_GAP = np.zeros(round(0.6 * _RATE), np.float32)
_TOKENS_A_SECOND = 7  # at most, which ends a transcript that runs in circles


class Listener:
    def __init__(self, threads: int) -> None:
        torch.set_num_threads(threads)
        transformers.logging.set_verbosity_error()
        self._processor = transformers.WhisperProcessor.from_pretrained(_MODEL)
        model = transformers.WhisperForConditionalGeneration.from_pretrained(_MODEL)
        with warnings.catch_warnings(action="ignore"):  # of its deprecation; it halves the time
            self._model = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear})

    def hear(self, clips: Mapping[str, bytes]) -> Iterator[tuple[list[str], str]]:
        """Several clips' names at a time, with their transcript. A window costs little more than a word."""
        window: dict[str, Samples] = {}
        for name, clip in clips.items():
            samples, rate = soundfile.read(io.BytesIO(clip), dtype="float32")
            samples = np.concatenate([soxr.resample(samples, rate, _RATE), _GAP])
            if window and sum(map(len, window.values())) + len(samples) > _WINDOW:
                yield list(window), self._transcribe(window)
                window = {}
            window[name] = samples
        if window:
            yield list(window), self._transcribe(window)

    def _transcribe(self, window: Mapping[str, Samples]) -> str:
        samples = np.concatenate([_GAP, *window.values()])
        features = self._processor(samples, sampling_rate=_RATE, return_tensors="pt").input_features
        most = _TOKENS_A_SECOND * len(samples) // _RATE
        tokens = self._model.generate(features, language="en", task="transcribe", max_new_tokens=most)
        return str(self._processor.batch_decode(tokens, skip_special_tokens=True)[0]).strip()
