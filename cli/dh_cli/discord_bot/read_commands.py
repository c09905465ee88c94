"""The commands that only read. Each answers as its caller's seat may know it."""

from dh_cli.discord_bot import looks
from dh_cli.discord_bot.game import Game, audience_of
from dh_cli.discord_bot.messages import Reply, code, privately, said, with_code
from dh_cli.discord_bot.pending_buttons import presses, waiting_for
from dh_events import NotUnderstood
from dh_events.application.campaign import view_of
from dh_events.application.completion import completions
from dh_events.application.tokens import TABLE
from dh_events.grammar import names
from dh_events.history.records import GM
from dh_events.verbs.catalog import VERBS
from dh_projections import ledger
from dh_projections.audit.history import recent
from dh_projections.lens import lens_for
from dh_projections.table.state import Foe, Pc, State, state_of

MOST_CHOICES = 25
_CHOICE_LENGTH = 100
_HISTORY_ROWS = 15
_FOR_A_PLAYER = ("14 with fear", "I attack the ogre, 16 with hope", "I mark a stress", "I help Vey", "undo")
_FOR_THE_GM = (
    "the ogre hits Vey for 10",
    "everyone marks a stress",
    "note secret: the mayor did it",
    "actually that was with hope",
    "amend 12 damage 9",
    "session end",
)


def state_for(game: Game, seat: str) -> State:
    """The table now. A player can also read the text on their own sheet."""
    lens = lens_for(audience_of(seat))._replace(own=seat)
    return view_of(game.reader).read(lambda timeline: state_of(timeline.head, timeline.last, lens))


def show_state(game: Game, user: int) -> Reply:
    """The table, with a button for each thing that waits for the caller."""
    seat = game.seat_of(user)
    waiting = {} if seat == TABLE else waiting_for(game.reader, seat)
    return Reply(private=said(looks.table(state_for(game, seat)), presses(waiting)))


def _creatures(now: State) -> dict[str, Pc | Foe]:
    return {**now.pcs, **now.companions, **now.foes, **now.environments}


def show_sheet(game: Game, user: int, name: str | None) -> Reply:
    """A creature's sheet, or with no name the caller's own."""
    seat = game.seat_of(user)
    creatures = _creatures(state_for(game, seat))
    found = [called for called, creature in creatures.items() if creature.id == seat]
    if name:
        found = list(names.matching(name, names.themselves(creatures)))
    if len(found) != 1:
        hint = f"Choose from {names.listed(found or creatures, 'or', most=8)}." if creatures else "Add a PC first."
        raise NotUnderstood("unknown_name", "Whose sheet?", hint)
    return Reply(private=said(looks.sheet(creatures[found[0]])))


def show_why(game: Game, user: int, name: str, track: str | None) -> Reply:
    """The changes to a number. Its words may all come as the name, as they do in `why rune hope`."""
    seat = game.seat_of(user)
    now = state_for(game, seat)
    whole_names = {called.casefold() for called in (*_creatures(now), *now.countdowns)}
    if track is None and " " in name.strip() and name.strip().casefold() not in whole_names:
        name, _, track = name.strip().rpartition(" ")
    return Reply(private=said(looks.ledger(ledger(game.archive, name, track, audience=audience_of(seat)))))


def show_history(game: Game, user: int) -> Reply:
    """The latest actions, with the numbers that corrections need."""
    latest = recent(game.reader, _HISTORY_ROWS, audience_of(game.seat_of(user)))
    return Reply(private=said(looks.history(latest)))


def show_help(game: Game, user: int, verb: str | None) -> Reply:
    """What can be said, or one verb's examples."""
    seat = game.seat_of(user)
    if verb and verb.casefold() in VERBS:
        asked = VERBS[verb.casefold()]
        return privately(with_code(asked.summary), *(f"- {code(example)}" for example in asked.examples))
    examples = _FOR_THE_GM if seat == GM else _FOR_A_PLAYER
    more = "`/roll` throws the dice. `/state` shows what waits for you. `/help verb:attack` has a verb's exact lines."
    return privately("With `/dh`, say what happened:", *(f"- {code(example)}" for example in examples), more)


def as_a_command(game: Game, user: int, line: str) -> Reply | None:
    """The answer to a line such as `why fear`, which hints suggest, and which is a command and no action."""
    match line.removeprefix("/").casefold().split():
        case ["state"]:
            return show_state(game, user)
        case ["history"]:
            return show_history(game, user)
        case ["help", *verb] if len(verb) < 2 and all(word in VERBS for word in verb):
            return show_help(game, user, "".join(verb))
        case ["sheet", *name] if not any(word[0].isdigit() for word in name):
            return show_sheet(game, user, " ".join(name))
        case ["why", *words] if 0 < len(words) < 4:
            return show_why(game, user, " ".join(words), None)
    return None


def line_choices(game: Game, user: int, typed: str) -> list[str]:
    """What has been typed, and then each line that its last word could complete."""
    seat = game.writing_seat_of(user)
    if not typed.strip():
        return []
    word, options = completions(game.reader, typed, seat)
    # Names first, since keywords alone would fill the list.
    known = {name.casefold() for name in _creatures(state_for(game, seat))}
    options.sort(key=lambda option: option.strip('"@').casefold() not in known)
    completed = (typed.removesuffix(word) + option for option in options)
    return _fitted([typed.strip(), *completed]) if len(typed) < _CHOICE_LENGTH else []


def name_choices(game: Game, user: int, typed: str, *, only_pcs: bool = False) -> list[str]:
    """The names that the caller knows, and that hold what has been typed."""
    now = state_for(game, game.seat_of(user))
    return _fitted([name for name in (now.pcs if only_pcs else _creatures(now)) if typed.casefold() in name.casefold()])


def _fitted(choices: list[str]) -> list[str]:
    fitting = (choice for choice in dict.fromkeys(choices) if 0 < len(choice.encode("utf-16-le")) <= 2 * _CHOICE_LENGTH)
    return list(fitting)[:MOST_CHOICES]
