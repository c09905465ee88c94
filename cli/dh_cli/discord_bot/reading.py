"""The commands that only read. Each answers as its caller's seat may know it."""

from dh_cli.context import file_name
from dh_cli.discord_bot import looks
from dh_cli.discord_bot.game import Game, audience_of
from dh_cli.discord_bot.messages import Message, Reply, code, privately, safe, said, with_code
from dh_cli.discord_bot.waiting import presses, waiting_for
from dh_cli.pages import recaps
from dh_cli.pages.standalone import replay_pieces
from dh_cli.wording.sessions import sessions_meant
from dh_cli.wording.text import cleaned
from dh_events import NotUnderstood, Refused
from dh_events.application.campaign import view_of
from dh_events.application.completing import completions
from dh_events.application.tokens import TABLE
from dh_events.history.records import GM
from dh_events.language import names
from dh_events.verbs.catalog import VERBS
from dh_projections import ledger, recap
from dh_projections.audit.history import recent
from dh_projections.lens import Audience, lens_for
from dh_projections.story.previously import Length
from dh_projections.story.replay import replay_by_session
from dh_projections.table.state import Foe, Pc, State, state_of

MOST_CHOICES = 25
_CHOICE_LENGTH = 100
_FILE_BYTES = 10 * 2**20
_MOST_RECAP_MESSAGES = 10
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


def recap_messages(
    game: Game, session: str | None, length: Length = "standard", audience: Audience = "players"
) -> list[Message]:
    """A recap, as messages, or as a file where those would flood the channel."""
    view = cleaned(recap(game.archive, sessions_meant(session), audience=audience, length=length))
    texts = recaps.discord(view)
    if len(texts) <= _MOST_RECAP_MESSAGES:
        return [Message(text) for text in texts]
    return [_attached(view.campaign, view.title, "md", "\n".join(recaps.markdown(view)))]


def show_recap(game: Game, user: int, session: str | None, length: Length, *, gm: bool) -> Reply:
    """The players' recap, for the channel, or the GM's, for the GM alone."""
    _check(game, user, gm=gm)
    messages = recap_messages(game, session, length, "gm" if gm else "players")
    return Reply(private=messages) if gm else Reply(public=messages)


def show_replay(game: Game, user: int, session: str | None, *, gm: bool) -> Reply:
    """A replay's file, likewise."""
    _check(game, user, gm=gm)
    view, beats = replay_by_session(game.archive, sessions_meant(session), "gm" if gm else "players")
    message = _attached(view.campaign, view.title, "html", "".join(replay_pieces(view, beats)))
    message = message._replace(text=f"{message.text} Download it, and open it in a browser.")
    return Reply(private=[message]) if gm else Reply(public=[message])


def _check(game: Game, user: int, *, gm: bool) -> None:
    if gm:
        game.require_gm(user)
    else:
        game.seat_of(user)


def _attached(campaign: str, title: str, suffix: str, text: str) -> Message:
    data = text.encode()
    if len(data) > _FILE_BYTES:
        raise Refused("too_large", f"Discord takes no file over {_FILE_BYTES >> 20} MiB.", "Ask for fewer sessions.")
    name = file_name(f"{campaign} {title}").removesuffix("dhlog") + suffix
    return Message(f"**{safe(title[:200])}**.", file=(name, data))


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
