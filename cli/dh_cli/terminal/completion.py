"""Completion at the prompt."""

from collections.abc import Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from dh_cli.wording.text import clean
from dh_events import Campaign
from dh_events.application.completion import completions


class LineCompleter(Completer):
    """Offers what the grammar would take next, and for a first word the commands too."""

    def __init__(self, campaign: Campaign, commands: Sequence[str]) -> None:
        self._campaign = campaign
        self._commands = commands

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        """What the word at the cursor could become. Between words, nothing is offered until Tab asks."""
        typed = document.text_before_cursor
        word, options = completions(self._campaign, typed)
        if " " not in typed:
            options += [name for name in self._commands if name.startswith(typed) and name not in options]
        if word or complete_event.completion_requested:
            for option in map(clean, options):
                yield Completion(f"{option} ", start_position=-len(word), display=option)


def tab_key() -> KeyBindings:
    """A Tab that completes at once and in any letter case. The default waits for the menu, and a GM types faster."""
    bindings = KeyBindings()
    bindings.add("tab")(_complete)
    return bindings


def _complete(event: KeyPressEvent) -> None:
    buffer = event.current_buffer
    options = list(buffer.completer.get_completions(buffer.document, CompleteEvent(completion_requested=True)))
    if buffer.complete_state and len(buffer.complete_state.completions) > 1:
        buffer.complete_next()
    elif len(options) == 1:
        buffer.apply_completion(options[0])
    else:
        buffer.start_completion(select_first=True)
