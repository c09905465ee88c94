"""Steps through a replay at a terminal."""

import asyncio
from collections.abc import Callable

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window

from dh_cli.terminal import lists, table
from dh_cli.terminal.text import cleaned, dotted, paint
from dh_projections.story.replay import Beat, Replay

_SECONDS_A_BEAT = 1.5
_KEYS = "← → beat · ↑ ↓ scene · t T turning point · Home End · space play"


class Stepper:
    """`other` gives the replay as seen or as corrected, for an audience that may have both."""

    def __init__(self, view: Replay, other: Callable[[bool], Replay] | None) -> None:
        self.view = view
        self.other = other
        self.at = 0
        self.playing = False

    def run(self) -> None:
        keys = ANSI(paint(dotted(_KEYS, "s as seen" * bool(self.other), "q quit"), "dim"))
        panes = [
            Window(FormattedTextControl(self._screen), wrap_lines=True),
            Window(FormattedTextControl(keys), height=1),
        ]
        app: Application[None] = Application(Layout(HSplit(panes)), key_bindings=self._bindings(), full_screen=True)

        async def play() -> None:
            while True:
                await asyncio.sleep(_SECONDS_A_BEAT)
                if self.playing:
                    self._go(self.at + 1)
                    self.playing = self.at < len(self.view.beats) - 1
                    app.invalidate()

        app.run(pre_run=lambda: (app.create_background_task(play()), None)[1])

    def _screen(self) -> ANSI:
        view, beat = self.view, cleaned(self.view.beats[self.at])
        mode = "as seen" if view.as_seen else "as corrected"
        top = dotted(cleaned(view.campaign), f"beat {self.at + 1} of {len(view.beats)}", mode, "playing" * self.playing)
        told = list(lists.beat(beat))
        return ANSI("\n".join([paint(top, "dim"), "", *told, *[""] * max(5 - len(told), 1), *table.state(beat.state)]))

    def _go(self, at: int) -> None:
        self.at = min(max(at, 0), len(self.view.beats) - 1)

    def _jump(self, direction: int, wanted: Callable[[Beat], object]) -> None:
        beats = self.view.beats
        ahead = range(self.at + direction, len(beats) if direction > 0 else -1, direction)
        self._go(next((at for at in ahead if wanted(beats[at])), self.at))

    def _switch(self) -> None:
        if self.other and (other := self.other(not self.view.as_seen)).beats:
            number, self.view = self.view.beats[self.at].number, other
            self._go(max((at for at, beat in enumerate(other.beats) if beat.number <= number), default=0))

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        actions: dict[str, Callable[[], None]] = {
            "right": lambda: self._go(self.at + 1),
            "left": lambda: self._go(self.at - 1),
            "down": lambda: self._jump(1, lambda beat: beat.starts_scene),
            "up": lambda: self._jump(-1, lambda beat: beat.starts_scene),
            "t": lambda: self._jump(1, lambda beat: beat.turning_point),
            "T": lambda: self._jump(-1, lambda beat: beat.turning_point),
            "home": lambda: self._go(0),
            "end": lambda: self._go(len(self.view.beats)),
            "space": lambda: setattr(self, "playing", not self.playing),
            "s": self._switch,
        }
        for key, action in actions.items():
            bindings.add(key)(lambda event, action=action: action())
        for key in ("q", "c-c", "c-d"):
            bindings.add(key)(lambda event: event.app.exit())
        return bindings
