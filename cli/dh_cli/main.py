"""Sends a command line to the table language or to a command, and turns errors into exit codes."""

import io
import os
import sys
from collections.abc import Sequence

from dh_cli.commands import COMMANDS
from dh_cli.context import Context
from dh_cli.terminal import output
from dh_events import CampaignError, LogError, NotUnderstood


def run_process() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        # Whatever was to be written is in the log; only the reader of our output has gone.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    return status


def run(arguments: Sequence[str]) -> int:
    context = Context()
    try:
        words = context.take_options(arguments)
        if context.verbose:
            _log_to_stderr()
        with output.showing_progress():
            return dispatch(context, words)
    except CampaignError as error:
        output.fail(error, context.json)
        return 3 if isinstance(error, LogError) else 2 if isinstance(error, NotUnderstood) else 1
    finally:
        context.pass_on_warnings()


def _log_to_stderr() -> None:
    import structlog

    structlog.configure(
        processors=[
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.KeyValueRenderer(key_order=["timestamp", "event"]),
        ],
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )


def dispatch(context: Context, words: list[str]) -> int:
    first = words[0].casefold() if words else "help"
    if first in ("--help", "-h", "--version"):
        words = ["version"] if first == "--version" else ["help"]
    elif first not in COMMANDS and words[1:] in (["--help"], ["-h"]):
        words = ["help", first]
    elif first not in COMMANDS:
        from dh_cli.terminal import lines

        return lines.enter_from_shell(context, words)
    from dh_cli.commands.invoke import invoke

    return invoke(context, words or ["help"])
