"""Help, made from the table of verbs and from the commands themselves."""

import textwrap
from collections.abc import Iterator
from importlib import metadata

import click

from dh_cli.command_names import COMMANDS
from dh_cli.commands.invoke import command_named
from dh_cli.context import Context
from dh_cli.mistyped import unknown_word
from dh_cli.terminal import output
from dh_cli.terminal.text import columns, paint
from dh_events.verbs.catalog import VERBS, topics

_WIDTH = 100
_SUMMARY_WIDTH = 86


def usage(name: str) -> str:
    """A command's help, at the same width on every terminal."""
    command = command_named(name)
    settings = click.Context(command, info_name=f"dhlog {name}", terminal_width=_WIDTH, max_content_width=_WIDTH)
    return command.get_help(settings)


def _overview() -> Iterator[str]:
    yield "dhlog keeps the log of a Daggerheart table, and can correct its past."
    yield ""
    yield paint("Type what the table said", "bold")
    yield "  dhlog say Rune rolls 14 with Fear against 13: leaps the gap"
    yield "  dhlog say the knight hits Rune for 10, and she marks armor"
    yield "  dhlog say actually that was 12 damage"
    yield ""
    yield paint("Or the exact line, which starts with a verb", "bold")
    width = max(map(len, topics())) + 2
    for topic, verbs in topics().items():
        words = " ".join(verb.word for verb in verbs if verb.examples)
        yield from textwrap.wrap(
            words, _WIDTH, initial_indent=f"  {topic:<{width}}", subsequent_indent=" " * (width + 2)
        )
    yield ""
    yield paint("Commands", "bold")
    yield from columns([[f"  {name}", command_named(name).get_short_help_str(_SUMMARY_WIDTH)] for name in COMMANDS])
    yield ""
    yield "`dhlog help VERB` gives examples. Anywhere: --log PATH, --json, --verbose. New here? dhlog demo"


def _examples_of(word: str) -> Iterator[str]:
    verb = VERBS[word]
    yield verb.summary
    yield ""
    for example in verb.examples:
        text, _, comment = example.partition("  # ")
        if comment:
            text += paint(f"  # {comment}", "dim")
        yield f"  {text}"


@click.command("help")
@click.argument("word", nargs=-1)
def show_help(word: tuple[str, ...]) -> None:
    """Lists the verbs and commands, or gives examples of one."""
    topic = word[0].casefold() if word else ""
    if not topic:
        output.write(_overview())
    elif topic in COMMANDS:
        output.write([usage(topic)])
    elif topic in VERBS:
        output.write(_examples_of(topic))
    else:
        raise unknown_word(topic)


@click.command()
@click.pass_obj
def version(context: Context) -> None:
    """Prints the version."""
    installed = metadata.version("dh-events")
    output.report({"version": installed}, [f"dh-events {installed}"], as_json=context.json)
