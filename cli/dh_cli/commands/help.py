"""Help, made from the table of verbs and from the commands themselves."""

import textwrap
from collections.abc import Iterator
from importlib import metadata

import click

from dh_cli.commands import COMMANDS
from dh_cli.commands.invoke import command_named
from dh_cli.context import Context
from dh_cli.terminal import output
from dh_cli.terminal.text import columns, paint
from dh_events import NotUnderstood
from dh_events.language import names
from dh_events.verbs.catalog import TOPICS, VERBS


def usage(name: str) -> str:
    command = command_named(name)
    return command.get_help(
        click.Context(command, info_name=f"dhlog {name}", terminal_width=100, max_content_width=100)
    )


def _overview() -> Iterator[str]:
    yield "dhlog keeps the log of a Daggerheart table, and can correct its past."
    yield from ("", paint("Type what the table said", "bold"), "  dhlog roll rune 14 fear vs 13: leaps the gap")
    yield from ("  dhlog attack knight rune 16 damage 10", "  dhlog amend 12 hope: misheard", "")
    for topic, verbs in TOPICS.items():
        words = " ".join(verb.word for verb in verbs if verb.examples)
        yield from textwrap.wrap(words, 100, initial_indent=f"  {topic:<19}", subsequent_indent=" " * 21)
    yield from ("", paint("Commands", "bold"))
    yield from columns([[f"  {name}", command_named(name).get_short_help_str(86)] for name in COMMANDS])
    yield from ("", "`dhlog help VERB` gives examples. Anywhere: --log PATH, --json, --verbose. New here? dhlog demo")


def _verb(word: str) -> Iterator[str]:
    yield from (VERBS[word].summary, "")
    for example in VERBS[word].examples:
        line, _, comment = example.partition("  # ")
        yield f"  {line}" + paint(f"  # {comment}" * bool(comment), "dim")


@click.command("help")
@click.argument("word", nargs=-1)
@click.pass_obj
def show_help(context: Context, word: tuple[str, ...]) -> None:
    """Lists the verbs and commands, or gives examples of one."""
    topic = word[0].casefold() if word else ""
    if topic and topic not in COMMANDS and topic not in VERBS:
        near = names.closest(topic, [*COMMANDS, *VERBS])
        hint = f"Did you mean `{near}`?" if near else "`dhlog help` lists them."
        raise NotUnderstood("unknown_word", f"`{topic[:80]}` is not a verb or a command.", hint)
    output.write(_overview() if not topic else [usage(topic)] if topic in COMMANDS else _verb(topic))


@click.command()
@click.pass_obj
def version(context: Context) -> None:
    """Prints the version."""
    output.show(
        {"version": metadata.version("dh-events")}, lambda found: [f"dh-events {found['version']}"], context.json
    )
