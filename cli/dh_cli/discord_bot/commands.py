"""The slash commands. A docstring here is what Discord shows beside the command."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from dh_cli.discord_bot import documents, read_commands, session_recaps
from dh_cli.discord_bot.board import Board
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.messages import Reply
from dh_cli.discord_bot.talk import Talk
from dh_cli.discord_bot.transport import promptly
from dh_events import NotUnderstood
from dh_events.grammar.spelling import typed
from dh_events.history.records import GM

Answer = Callable[[Interaction, Callable[[], Reply]], Awaitable[None]]
KeyFor = Callable[[Interaction], str]
Tree = app_commands.CommandTree[Any]
Trait = Literal["agility", "strength", "finesse", "instinct", "presence", "knowledge", "spellcast"]
_SESSION = "A number, a range such as 2-4, or all. The latest if left out"
_FOR_THE_GM = "With the secrets, for the GM alone"


def add_commands(tree: Tree, game: Game, talk: Talk, board: Board, *, answer: Answer, key_for: KeyFor) -> None:
    """Adds every command to the tree."""
    _add_seating(tree, game, answer)
    _add_play(tree, game, talk, answer, key_for)
    _add_looks(tree, game, board, answer)
    _add_sharing(tree, game, answer)


def _completing(choices: Callable[[int, str], list[str]]) -> Any:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        found = await promptly(lambda: choices(interaction.user.id, typed))
        return [Choice(name=choice, value=choice) for choice in found or ()]

    return complete


def _pcs(game: Game) -> Any:
    return _completing(lambda user, typed: read_commands.name_choices(game, user, typed, only_pcs=True))


def _add_seating(tree: Tree, game: Game, answer: Answer) -> None:
    @tree.command()
    @app_commands.describe(token="A seat's token, or its link")
    async def join(interaction: Interaction, token: str) -> None:
        """Take a seat at the table. Only you see this."""
        await answer(interaction, lambda: game.join(interaction.user.id, token))

    @tree.command()
    @app_commands.describe(user="The player", pc="Their PC. Leave it out to take their seat away")
    @app_commands.autocomplete(pc=_pcs(game))
    async def seat(interaction: Interaction, user: discord.User, pc: str | None = None) -> None:
        """For the GM: give a player a PC's seat."""
        await answer(interaction, lambda: game.give_seat(interaction.user.id, user.id, user.display_name, pc))


def _add_play(tree: Tree, game: Game, talk: Talk, answer: Answer, key_for: KeyFor) -> None:
    @tree.command()
    @app_commands.describe(line="Such as: 14 with fear, or: the ogre hits Vey for 10")
    @app_commands.autocomplete(line=_completing(lambda user, typed: read_commands.line_choices(game, user, typed)))
    async def dh(interaction: Interaction, line: str) -> None:
        """Say what happened."""
        user = interaction.user.id
        await answer(
            interaction,
            lambda: read_commands.as_a_command(game, user, line) or talk.say(user, line, key_for(interaction)),
        )

    @tree.command()
    @app_commands.describe(
        trait="Its bonus comes from your sheet",
        modifier="Anything more to add",
        difficulty="What it must reach",
        edge="Advantage or disadvantage",
        experience="One of your Experiences, for a Hope",
        target="A foe to attack",
        story="What you are trying to do",
        secret="Keep the story from the other players",
        pc="For the GM: whose roll it is",
    )
    @app_commands.autocomplete(
        pc=_pcs(game), target=_completing(lambda *asked: read_commands.name_choices(game, *asked))
    )
    async def roll(
        interaction: Interaction,
        trait: Trait | None = None,
        modifier: Range[int, -99, 99] | None = None,
        difficulty: Range[int, 1, 99] | None = None,
        edge: Literal["advantage", "disadvantage"] | None = None,
        experience: str | None = None,
        target: str | None = None,
        story: str | None = None,
        secret: bool = False,
        pc: str | None = None,
    ) -> None:
        """Throw the Duality Dice."""

        def throw() -> Reply:
            seat = game.writing_seat_of(interaction.user.id)
            if seat == GM and not pc:
                raise NotUnderstood("missing_word", "Whose roll is it?", "Give `pc`.")
            words = ["attack" if target else "roll", _word(pc or game.name_of(seat)), _word(target), trait or ""]
            words += [f"{modifier:+}"] if modifier is not None else []
            words += [f"vs {difficulty}"] if difficulty else []
            words += [edge[:3]] if edge else []
            words += [f"exp {_word(experience)}"] if experience else []
            words += ["secret"] if secret else []
            line = " ".join(filter(None, words)) + (f": {story}" if story else "")
            return talk.say(interaction.user.id, line, key_for(interaction), exact=True)

        await answer(interaction, throw)


def _word(name: str | None) -> str:
    return typed(name.strip().strip('"“”')) if name else ""


def _add_looks(tree: Tree, game: Game, board: Board, answer: Answer) -> None:
    names = _completing(lambda user, typed: read_commands.name_choices(game, user, typed))

    @tree.command()
    @app_commands.describe(live="For the GM: post the table here, as a message that stays up to date")
    async def state(interaction: Interaction, live: bool = False) -> None:
        """The table at a glance, and what waits for you."""
        user, loop = interaction.user.id, asyncio.get_running_loop()
        await answer(
            interaction, lambda: board.start(interaction, loop) if live else read_commands.show_state(game, user)
        )

    @tree.command()
    @app_commands.describe(name="A PC or a foe. Your own PC if left out")
    @app_commands.autocomplete(name=names)
    async def sheet(interaction: Interaction, name: str | None = None) -> None:
        """A sheet, with its features."""
        await answer(interaction, lambda: read_commands.show_sheet(game, interaction.user.id, name))

    @tree.command()
    @app_commands.describe(name="Fear, a countdown or a creature", track="For a creature: hope, hp, stress or armor")
    @app_commands.autocomplete(name=names)
    async def why(interaction: Interaction, name: str = "fear", track: str | None = None) -> None:
        """Each change to a number, and its cause."""
        await answer(interaction, lambda: read_commands.show_why(game, interaction.user.id, name, track))

    @tree.command()
    async def history(interaction: Interaction) -> None:
        """The latest lines, with their numbers."""
        await answer(interaction, lambda: read_commands.show_history(game, interaction.user.id))

    @tree.command(name="help")
    @app_commands.describe(verb="Such as attack, rest or amend")
    async def show_help(interaction: Interaction, verb: str | None = None) -> None:
        """What can be said."""
        await answer(interaction, lambda: read_commands.show_help(game, interaction.user.id, verb))


def _add_sharing(tree: Tree, game: Game, answer: Answer) -> None:
    @tree.command()
    @app_commands.describe(
        session=_SESSION,
        length="Short is about a minute, read aloud",
        gm=_FOR_THE_GM,
        each_session="For the GM: whether to post every recap here as its session ends",
    )
    async def recap(
        interaction: Interaction,
        session: str | None = None,
        length: Literal["short", "standard", "full"] = "standard",
        gm: bool = False,
        each_session: bool | None = None,
    ) -> None:
        """Post what happened."""
        user = interaction.user.id
        if each_session is None:
            await answer(interaction, lambda: documents.show(game, user, session, length, gm=gm))
        else:
            await answer(interaction, lambda: session_recaps.switch(game, interaction, on=each_session))

    @tree.command()
    @app_commands.describe(session=_SESSION, gm=_FOR_THE_GM)
    async def replay(interaction: Interaction, session: str | None = None, gm: bool = False) -> None:
        """Post a session as one page, to step through."""
        await answer(interaction, lambda: documents.show(game, interaction.user.id, session, "replay", gm=gm))
