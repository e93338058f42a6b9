"""Measuring a loop, which has a column for each channel."""

import numpy as np
import pyloudnorm

from tools.audio.synthesis import Signal


def loudness(signal: Signal, rate: int) -> float:
    """In LUFS, by ITU-R BS.1770."""
    return float(pyloudnorm.Meter(rate).integrated_loudness(signal))


def peak(loop: Signal) -> float:
    """The highest sample, in dB below full scale."""
    return float(20 * np.log10(np.abs(loop).max()))


def click(loop: Signal) -> float:
    """The jump where the end meets the start, in dB below full scale.

    A fourth difference leaves next to nothing of a tone, and makes a jump three times as high.
    """
    return peak(np.diff(np.concatenate([loop[-4:], loop[:4]]), 4, axis=0) / 3)
