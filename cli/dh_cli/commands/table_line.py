"""A table line given to the shell, as in `dhlog roll rune 14 fear`. Nothing here may import click."""

from dh_cli.context import Context
from dh_cli.mistyped import check_first_word
from dh_cli.terminal import output, receipts
from dh_events.application.incoming import Manner
from dh_projections import narrate


def enter_from_shell(context: Context, arguments: list[str]) -> None:
    """Enters the line that these arguments spell, and shows its receipt."""
    text = from_shell(arguments)
    check_first_word(text)
    if output.is_interactive() and not context.json:
        from dh_cli.terminal import lines

        receipt = lines.enter(context.campaign, text, manner=Manner.STRICT)
    else:
        # There is nobody to ask, so no preview is worked out: conflicts are refused unless the line settles them.
        receipt = context.campaign.do(text)
    output.show(narrate(receipt), receipts.receipt, as_json=context.json)


def from_shell(arguments: list[str]) -> str:
    """The line that was meant. Names get back the quotes that the shell took, and options go before the story."""
    if len(arguments) == 1:
        return arguments[0]
    words, options = _without_trailing_options(arguments)
    head: list[str] = []
    for index, argument in enumerate(words):
        word, story_start = _word_and_story(argument, is_first=index == 0)
        head.append(word)
        if story_start is not None:
            story = " ".join([story_start, *words[index + 1 :]]).strip()
            return " ".join(part for part in head + options if part) + f": {story}"
    return " ".join(head + options)


def _without_trailing_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """The arguments before the options at the end, and those options."""
    end = len(arguments)
    while end > 1:
        if arguments[end - 1].startswith(("--preview", "--keep=", "--drop=")):
            end -= 1
        elif arguments[end - 2] in ("--keep", "--drop"):
            end -= 2
        else:
            break
    return arguments[:end], arguments[end:]


def _word_and_story(argument: str, *, is_first: bool) -> tuple[str, str | None]:
    """An argument's part of the line's head, and what follows its colon if the story starts there."""
    before, colon, after = argument.partition(":")
    is_name = " " in before.strip() and not is_first and '"' not in argument
    if is_name and after:
        # The colon is part of the name, as in "Fallen King: Risen".
        return f'"{argument}"', None
    if is_name:
        before = f'"{before}"'
    colon_is_quoted = before.count('"') % 2 == 1
    if colon_is_quoted:
        return argument, None
    if colon:
        return before, after
    return before, None
