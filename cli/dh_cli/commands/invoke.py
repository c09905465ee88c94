"""Runs a command through click, and holds the argument types that commands share."""

import re
from importlib import import_module
from pathlib import Path

import click

from dh_cli.commands import COMMANDS
from dh_cli.context import Context
from dh_events import LogError, NotUnderstood, Refused
from dh_projections.sessions import Sessions

FILE = click.Path(dir_okay=False, path_type=Path)
NUMBER = click.IntRange(0, 10**9)


def command_named(name: str) -> click.Command:
    module = import_module(f"dh_cli.commands.{COMMANDS[name]}")
    return next(found for found in vars(module).values() if isinstance(found, click.Command) and found.name == name)


def invoke(context: Context, words: list[str]) -> int:
    name = words[0].casefold()
    try:
        status = command_named(name).main(words[1:], f"dhlog {name}", standalone_mode=False, obj=context)
    except click.ClickException as error:
        raise NotUnderstood("bad_option", error.format_message(), f"For its options: dhlog help {name}") from None
    except click.Abort:
        raise KeyboardInterrupt from None
    return int(status or 0)


def sessions(text: str | None) -> Sessions:
    if text is None:
        return None
    if text.casefold() == "all":
        return "all"
    if found := re.fullmatch(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?", text):
        return range(int(found[1]), int(found[2] or found[1]) + 1)
    raise NotUnderstood(
        "bad_option", f"`{text[:40]}` is not a session.", "Give a number, a range such as 2-4, or `all`."
    )


def save(path: Path, text: str) -> None:
    try:
        if path.is_file():
            with path.open("rb") as file:
                if file.read(2) == b"\x93\xce" or path.suffix == ".dhlog":
                    raise Refused("exists", f"{path} is a campaign's file.", "Choose another name. It was not touched.")
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise LogError(
            "cannot_write", f"Cannot write {path}: {error.strerror}.", "Check the folder, then try again."
        ) from None
