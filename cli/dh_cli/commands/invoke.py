"""Runs a command through click."""

from importlib import import_module

import click

from dh_cli.command_names import COMMANDS
from dh_cli.context import Context
from dh_events import NotUnderstood


def command_named(name: str) -> click.Command:
    """One of `COMMANDS`, loaded from its module."""
    module = import_module(f"dh_cli.commands.{COMMANDS[name]}")
    commands = {value.name: value for value in vars(module).values() if isinstance(value, click.Command)}
    return commands[name]


def invoke(context: Context, words: list[str]) -> int:
    """Runs the command that the first word names, and answers with its exit status."""
    name = words[0].casefold()
    try:
        status = command_named(name).main(words[1:], prog_name=f"dhlog {name}", standalone_mode=False, obj=context)
    except click.ClickException as error:
        raise NotUnderstood("bad_option", error.format_message(), f"For its options: dhlog help {name}") from None
    except click.Abort:
        raise KeyboardInterrupt from None
    return int(status or 0)
