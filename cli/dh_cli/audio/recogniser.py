"""Whisper, told what this table's words are."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.transcribe import Segment
from faster_whisper.vad import VadOptions, get_speech_timestamps

from dh_cli.audio.near_sounds import Vocabulary
from dh_cli.audio.sound import PER_MS, RATE, Samples
from dh_events import Refused, diagnostics

# The larger hears names and numbers better. Only the smaller answers within a breath on a laptop.
FOR_RECORDINGS, FOR_LIVE_SPEECH = "small", "base"
_PAUSES = VadOptions(
    min_speech_duration_ms=120, min_silence_duration_ms=700, speech_pad_ms=200, max_speech_duration_s=26
)
# Whisper takes as long over one second as over thirty, so stretches of speech are joined, with a pause between.
_WINDOW = 29 * RATE
_GAP = np.zeros(RATE * 7 // 10, np.float32)
# As in `rolls-16`, which would be read as a negative number.
_STRAY_HYPHEN = re.compile(r"(?<=[a-z]{3})-(?=\d)")


class Stretch(NamedTuple):
    """Speech with no long pause in it, and the millisecond at which it starts."""

    start: int
    samples: Samples

    @property
    def end(self) -> int:
        return self.start + len(self.samples) // PER_MS


def speech_in(samples: Samples, start: int) -> list[Stretch]:
    """The stretches of speech in sound that begins at this millisecond."""
    found = get_speech_timestamps(samples, _PAUSES)
    return [Stretch(start + one["start"] // PER_MS, samples[one["start"] : one["end"]].copy()) for one in found]


class Recogniser:
    """A model, which is named on the hub or is a folder. `DHLOG_MODEL` takes the place of the usual one."""

    def __init__(self, model: str | None, usual: str) -> None:
        name = model or os.environ.get("DHLOG_MODEL") or usual
        diagnostics.progress("Loading the speech model", 0, 0)
        try:
            self._model = WhisperModel(name, device="cpu", compute_type="int8", cpu_threads=min(os.cpu_count() or 1, 8))
        except Exception as error:
            # The hub's client, its HTTP library and CTranslate2 each raise their own.
            is_a_folder = Path(name).is_dir()
            cause = "is not a model for faster-whisper" if is_a_folder else "could not be found or downloaded"
            hint = "The first use needs the internet. Or name a folder that holds one, with --model or DHLOG_MODEL."
            raise Refused("no_model", f"The speech model `{name}` {cause}.", hint) from error

    def words_in(self, samples: Samples, vocabulary: Vocabulary) -> str:
        """What one breath of speech says. Noise says nothing."""
        speech = get_speech_timestamps(samples, _PAUSES)
        if not speech:
            return ""
        # After a long silence, Whisper often leaves out the first words.
        segments = self._segments(samples[speech[0]["start"] :], vocabulary, is_timed=False)
        return vocabulary.settled(_STRAY_HYPHEN.sub(" ", "".join(one.text for one in segments)))

    def texts_of(self, stretches: Sequence[Stretch], vocabulary: Vocabulary) -> Iterator[list[tuple[Stretch, str]]]:
        """Each stretch with its words, as many at a time as fit the model's window."""
        packed: list[Stretch] = []
        for stretch in stretches:
            if packed and sum(len(one.samples) + len(_GAP) for one in (*packed, stretch)) > _WINDOW:
                yield self._unpacked(packed, vocabulary)
                packed = []
            packed.append(stretch)
        if packed:
            yield self._unpacked(packed, vocabulary)

    def _unpacked(self, packed: list[Stretch], vocabulary: Vocabulary) -> list[tuple[Stretch, str]]:
        joined = np.concatenate([part for stretch in packed for part in (stretch.samples, _GAP)])
        ends = (np.cumsum([len(stretch.samples) + len(_GAP) for stretch in packed]) / RATE).tolist()
        texts = [""] * len(packed)
        for word in (word for segment in self._segments(joined, vocabulary, is_timed=True) for word in segment.words):
            at = min(bisect_right(ends, word.end - 0.05), len(packed) - 1)
            # Whisper makes words up for silence, such as a last "you".
            is_in_a_gap = word.start > ends[at] - len(_GAP) / RATE - 0.1
            texts[at] += "" if is_in_a_gap and word.probability < 0.5 else word.word
        return [(stretch, vocabulary.settled(text)) for stretch, text in zip(packed, texts, strict=True)]

    def _segments(self, samples: Samples, vocabulary: Vocabulary, *, is_timed: bool) -> list[Segment]:
        segments, _ = self._model.transcribe(
            samples,
            language="en",
            initial_prompt=vocabulary.prompt,
            beam_size=1,
            temperature=0,
            condition_on_previous_text=False,
            word_timestamps=is_timed,
            without_timestamps=not is_timed,
        )
        return list(segments)
