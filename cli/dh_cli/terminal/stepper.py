"""Steps through a replay at a terminal."""

import asyncio
from collections.abc import Callable

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window

from dh_cli.terminal import lists, table
from dh_cli.terminal.text import paint
from dh_cli.wording.text import clean, cleaned, dotted
from dh_projections.story.replay import Replay, ReplayBeat

_SECONDS_A_BEAT = 1.5
_KEYS = "← → beat · ↑ ↓ scene · t T turning point · Home End · space play"
# A beat is padded to this many rows, so that the table below it holds still.
_ROWS_FOR_A_BEAT = 5


class Stepper:
    """A full-screen replay, one beat at a time.

    `reload` takes `as_seen` and gives that replay, for an audience that may have both.
    """

    def __init__(self, view: Replay, reload: Callable[[bool], Replay] | None) -> None:
        self._view = view
        self._reload = reload
        self._index = 0
        self._playing = False
        panes = [
            Window(FormattedTextControl(self._screen), wrap_lines=True),
            Window(FormattedTextControl(self._legend()), height=1),
        ]
        self._app: Application[None] = Application(
            Layout(HSplit(panes)), key_bindings=self._bindings(), full_screen=True
        )

    def run(self) -> None:
        """Takes over the terminal until the viewer quits."""
        self._app.run(pre_run=self._start_clock)

    def _start_clock(self) -> None:
        self._app.create_background_task(self._advance_while_playing())

    async def _advance_while_playing(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_A_BEAT)
            if self._playing:
                self._go(self._index + 1)
                self._playing = self._index < self._last
                self._app.invalidate()

    @property
    def _last(self) -> int:
        return len(self._view.beats) - 1

    def _legend(self) -> ANSI:
        switch = "s as seen" if self._reload else None
        return ANSI(paint(dotted(_KEYS, switch, "q quit"), "dim"))

    def _screen(self) -> ANSI:
        view = self._view
        beat = cleaned(view.beats[self._index])
        heading = dotted(
            clean(view.campaign),
            f"beat {self._index + 1} of {len(view.beats)}",
            "as seen" if view.as_seen else "as corrected",
            "playing" if self._playing else None,
        )
        told = list(lists.told_beat(beat))
        padding = [""] * max(_ROWS_FOR_A_BEAT - len(told), 1)
        return ANSI("\n".join([paint(heading, "dim"), "", *told, *padding, *table.state(beat.state)]))

    def _go(self, index: int) -> None:
        self._index = min(max(index, 0), self._last)

    def _jump(self, step: int, wanted: Callable[[ReplayBeat], object]) -> None:
        """Goes to the nearest wanted beat in that direction, if there is one."""
        index = self._index + step
        while 0 <= index <= self._last:
            if wanted(self._view.beats[index]):
                self._go(index)
                return
            index += step

    def _play_or_pause(self) -> None:
        self._playing = not self._playing

    def _switch_view(self) -> None:
        """Changes between as seen and as corrected, staying at the same point in play."""
        if self._reload is None:
            return
        other = self._reload(not self._view.as_seen)
        if not other.beats:
            return
        number = self._view.beats[self._index].number
        self._view = other
        self._go(max((index for index, beat in enumerate(other.beats) if beat.number <= number), default=0))

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def bind(key: str, action: Callable[[], None]) -> None:
            bindings.add(key)(lambda event: action())

        bind("right", lambda: self._go(self._index + 1))
        bind("left", lambda: self._go(self._index - 1))
        bind("down", lambda: self._jump(1, lambda beat: beat.starts_scene))
        bind("up", lambda: self._jump(-1, lambda beat: beat.starts_scene))
        bind("t", lambda: self._jump(1, lambda beat: beat.turning_point))
        bind("T", lambda: self._jump(-1, lambda beat: beat.turning_point))
        bind("home", lambda: self._go(0))
        bind("end", lambda: self._go(self._last))
        bind("space", self._play_or_pause)
        bind("s", self._switch_view)
        for key in ("q", "c-c", "c-d"):
            bind(key, lambda: self._app.exit())
        return bindings
