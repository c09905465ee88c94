"""Sends a command line to the table language or to a command, and turns errors into exit statuses."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from dh_cli.command_names import COMMANDS
from dh_cli.context import Context
from dh_cli.terminal import output, progress
from dh_events import Campaign, CampaignError, LogError, NotUnderstood
from dh_events.application.campaign import scribe_of

_REFUSED = 1
_NOT_UNDERSTOOD = 2
_LOG_ERROR = 3
_INTERRUPTED = 130
_HELP_FLAGS = ("--help", "-h")


def run_process() -> int:
    """Runs this process's own arguments, and answers with the exit status."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name) or Path(os.devnull).open("w")  # noqa: SIM115 - it lasts as long as the process
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
        setattr(sys, name, stream)
    try:
        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return _INTERRUPTED


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, shows any error, and answers with the exit status."""
    context = Context()
    try:
        return _run(context, arguments)
    except output.OutputLost as lost:
        if isinstance(lost.cause, BrokenPipeError):
            # Whatever was to be written is in the log; only the reader of our output has gone.
            return 0
        output.fail(_lost_output(context, lost.cause), as_json=False)
        return _LOG_ERROR
    finally:
        output.warn(*context.take_warnings())


def _run(context: Context, arguments: Sequence[str]) -> int:
    try:
        words = context.take_options(arguments)
        if context.verbose:
            _log_to_stderr()
        with progress.shown():
            return _dispatch(context, _spelling_out_help(words))
    except CampaignError as error:
        context.has_heard(error)
        output.fail(error, as_json=context.json)
        return _status_of(error)


def _lost_output(context: Context, cause: OSError) -> LogError:
    written = scribe_of(context.opened).last_written if context.opened else 0
    hint = (
        f"It was recorded all the same, as #{written}, so do not enter it again."
        if written
        else "No line was recorded."
    )
    return LogError("cannot_write", f"Cannot write the output: {cause.strerror or cause}.", hint)


def _status_of(error: CampaignError) -> int:
    if isinstance(error, LogError):
        return _LOG_ERROR
    if isinstance(error, NotUnderstood):
        return _NOT_UNDERSTOOD
    return _REFUSED


def _log_to_stderr() -> None:
    import structlog

    structlog.configure(
        processors=[
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.KeyValueRenderer(key_order=["timestamp", "event"]),
        ],
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )


def _spelling_out_help(words: list[str]) -> list[str]:
    """The words, with `--help` and `--version` turned into the commands that they stand for."""
    if not words:
        return ["help"]
    first = words[0].casefold()
    if first in _HELP_FLAGS:
        return ["help"]
    if first == "--version":
        return ["version"]
    if first not in COMMANDS and len(words) == 2 and words[1] in _HELP_FLAGS:
        return ["help", first]
    return words


def _is_a_sentence(context: Context, words: list[str]) -> bool:
    """`new countdown Alarm at 6` is one, if `--log` or `$DHLOG` names a campaign, which `new` would only refuse."""
    if words[0].casefold() in ("prep", "restore") and len(words) > 1:
        return context.path_if_any() is not None and _reads(context, words)
    return words[0].casefold() == "new" and len(words) > 1 and context.names_a_campaign and _reads(context, words)


def _reads(context: Context, words: list[str]) -> bool:
    from dh_cli.hints import is_table_speech

    try:
        return is_table_speech(Campaign(context.path()), " ".join(words))
    except LogError:
        # The command says what is wrong with the log, or puts it right.
        return False


def _dispatch(context: Context, words: list[str]) -> int:
    """Each branch imports its own half, so that a table line never pays for click."""
    if words[0].casefold() in COMMANDS and not _is_a_sentence(context, words):
        from dh_cli.commands.invoke import invoke

        return invoke(context, words)

    from dh_cli.commands.table_line import enter_from_shell

    enter_from_shell(context, words)
    return 0
