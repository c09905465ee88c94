"""The prompt of `dhlog play`, which takes table lines and commands, and shows what other screens enter."""

import asyncio
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory

from dh_cli.context import Context
from dh_cli.hints import Outlook, is_table_speech, outlook, points_back
from dh_cli.mistyped import check_first_word
from dh_cli.terminal import lines, output, receipts, table
from dh_cli.terminal.completion import LineCompleter, tab_key
from dh_cli.terminal.text import paint
from dh_cli.terminal.toolbar import TOOLBAR_STYLE, Toolbar
from dh_cli.wording.text import clean, cleaned
from dh_events import CampaignError, LogError, NotUnderstood
from dh_events.application.completion import editable, last_number
from dh_events.history.records import GM
from dh_projections import narrate, state
from dh_projections.narration.feed import News, feed

_SHELL_ONLY = ("new", "play", "serve", "discord", "demo")
_COMMANDS_THAT_WRITE = ("import", "pending", "run", "restore", "sort", "say")
_QUIT = ("quit", "exit")
_LINES_RECALLED = 200
_POLL_SECONDS = 0.25


class Prompt:
    """The prompt for one campaign. `run_command` is handed the words of any line that starts with a command."""

    def __init__(
        self, context: Context, commands: Collection[str], run_command: Callable[[Context, list[str]], object]
    ) -> None:
        self._context = context
        self._campaign = context.campaign
        self._commands = commands
        self._run_command = run_command
        # The latest record that this screen has shown.
        self._seen = self._campaign.number
        # What the last receipt offered, by the key that takes it.
        self._offers: dict[str, str] = {}
        self._toolbar = Toolbar(self._campaign, self._outlook_for)

        recent = self._campaign.records(after=max(self._seen - _LINES_RECALLED, 0))
        usable = [name for name in commands if name not in _SHELL_ONLY]
        self._session: PromptSession[str] = PromptSession(
            history=InMemoryHistory([clean(record.sentence or record.line) for record in recent if not record.joined]),
            completer=LineCompleter(self._campaign, [*usable, "quit"]),
            bottom_toolbar=self._draw_toolbar,
            key_bindings=tab_key(),
            style=TOOLBAR_STYLE,
            reserve_space_for_menu=5,
        )

    def run(self) -> None:
        """Shows the table, then takes lines until the GM quits."""
        output.show(state(self._campaign), table.state, as_json=False)
        output.write(
            ["", paint("Type whatever happens. Tab completes, `help` has examples, and `quit` leaves.", "dim")]
        )
        output.warn(*self._context.take_warnings())
        offered = ""
        while True:
            try:
                typed = self._session.prompt("> ", default=offered, pre_run=self._start_watching).strip()
                offered = ""
                if typed.casefold() in _QUIT:
                    return
                for text in typed.splitlines():
                    if text.strip():
                        offered = self._take(text.strip())
            except KeyboardInterrupt:
                offered = ""
            except EOFError:
                return
            except CampaignError as error:
                self._context.has_heard(error)
                output.fail(error, as_json=False)
            output.warn(*self._context.take_warnings())

    def _take(self, text: str) -> str:
        """Acts on one line, and answers with the text to offer for editing next, if any."""
        text = self._answered(text.removeprefix("dhlog "))
        number = self._number_to_edit(text)
        if number:
            return clean(f"amend {number} {editable(self._campaign, number)}")
        first = text.split()[0].casefold()
        if first in self._commands and is_table_speech(self._campaign, text):
            self._take_table_line(text)
        elif first in _SHELL_ONLY and (len(text.split()) < 3 or "--" in text or first == "new"):
            hint = f"In another terminal: dhlog {first}"
            raise NotUnderstood("unknown_word", f"`{first}` is run from the shell.", hint)
        elif first in self._commands and first not in _SHELL_ONLY:
            self._take_command(first, text)
        elif not text.startswith("#"):
            if " " not in text:
                check_first_word(text)
            self._take_table_line(text)
        return ""

    def _take_command(self, name: str, text: str) -> None:
        # `restore` and `check` must run when the log cannot be read.
        with suppress(LogError):
            self._catch_up(self._campaign.number)
        words = [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', text)]
        try:
            self._run_command(self._context, words)
        except NotUnderstood as error:
            # `run for the door` and `check the body for papers` are story.
            if error.code != "bad_option" or len(words) < 3 or " -" in text:
                raise
            self._take_table_line(text)
        if name in _COMMANDS_THAT_WRITE:
            self._offers = {}
            with suppress(LogError):
                self._seen = self._campaign.number

    def _take_table_line(self, text: str) -> None:
        # `undo` and `that was with Hope` must take the line that is on this screen, not one that has just arrived.
        is_behind = self._campaign.number > self._seen
        seen = self._seen if text.casefold() == "undo" or (is_behind and points_back(self._campaign, text)) else None
        receipt = lines.enter(self._campaign, text, seen=seen)
        if receipt.records and not receipt.preview:
            self._catch_up(receipt.records[0].number - 1)
            self._seen = receipt.number
        told = narrate(receipt)
        if receipt.records and not receipt.preview:
            self._offers = {offer.key: offer.line for offer in told.offers}
        output.show(told, partial(receipts.receipt, has_keys=not receipt.preview), as_json=False)

    def _draw_toolbar(self) -> StyleAndTextTuples:
        return self._toolbar.fragments(self._session.default_buffer.text.strip())

    def _outlook_for(self, typed: str) -> Outlook:
        words = typed.casefold().split()
        if (
            not words
            or words[0] in _QUIT
            or (words[0] in self._commands and not is_table_speech(self._campaign, typed))
        ):
            return Outlook(True, "")
        if self._number_to_edit(typed):
            return Outlook(True, "Enter offers that line for editing.")
        return outlook(self._campaign, self._answered(typed))

    def _answered(self, typed: str) -> str:
        """The line that this key takes, or else the text itself."""
        return self._offers.get(typed.casefold(), typed)

    def _number_to_edit(self, text: str) -> int | None:
        """The number in a bare `amend N` or `amend last`."""
        bare_amend = re.fullmatch(r"amend +(?:#?([0-9]{1,9})|(?:the )?last)", text, re.IGNORECASE)
        if bare_amend is None:
            return None
        return int(bare_amend[1]) if bare_amend[1] else last_number(self._campaign)

    def _start_watching(self) -> None:
        self._session.app.create_background_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                behind = self._campaign.number > self._seen
            except CampaignError:
                continue
            if behind:
                async with in_terminal():
                    self._catch_up(self._campaign.number)

    def _catch_up(self, until: int) -> None:
        """Shows what others have entered, up to this number."""
        if until > self._seen:
            for news in feed(self._campaign, self._seen, "gm"):
                if news.number <= until:
                    _show_news(cleaned(news))
        self._seen = until


def _show_news(news: News) -> None:
    source = "another screen" if news.by == GM else news.by
    heading = receipts.headed(f"#{news.number}", news.headline, news.story) + paint(f"  (from {source})", "dim")
    output.write([heading, *receipts.packed(news.changes)])
