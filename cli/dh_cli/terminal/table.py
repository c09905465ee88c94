"""The table at a glance, as rows of text."""

from collections.abc import Iterator
from itertools import starmap

from dh_cli.terminal.text import Style, columns, paint
from dh_cli.wording.table import countdown_remarks, remarks, scene_spend, spotlight, thresholds, whereabouts
from dh_events.state.tracks import FEAR_CAP
from dh_projections.narration.words import counted, item_in_words
from dh_projections.table.state import CountdownView, Foe, Pc, State

# Pips: one that is filled, and one that is empty.
_SQUARES = ("■", "□")
_DIAMONDS = ("◆", "◇")
_CIRCLES = ("●", "○")
_MOST_PIPS = 12
_MOST_THREADS = 3
_THREAD_LENGTH = 80


def state(now: State) -> Iterator[str]:
    """Fear and the spotlight, then the party, the foes, the countdowns and the open threads."""
    title = whereabouts(now)
    if now.number:
        title += f" · after #{now.number}"
    yield paint(title, "bold")
    fear = _track(now.fear, FEAR_CAP, "violet", pips=_DIAMONDS)
    yield f"{paint('Fear', 'violet')} {fear}    Spotlight: {spotlight(now)}"
    if now.unsorted:
        yield paint(f"{counted(len(now.unsorted), 'line')} to sort: sort", "yellow")
    spent = scene_spend(now)
    if spent:
        yield spent

    party = [_pc_row(name, pc) for name, pc in (now.pcs | now.companions).items()]
    foes = [_foe_row(name, foe) for name, foe in (now.foes | now.environments).items()]
    countdowns = [_countdown_row(name, countdown) for name, countdown in now.countdowns.items()]
    yield from _section(["Party", "Hope", "HP marked", "Stress", "Armor", "Evasion", "Thresholds", ""], party)
    yield from _section(["Foes", "HP marked", "Stress", "Difficulty", "Thresholds", ""], foes)
    yield from _section(["Countdowns", "Left", ""], countdowns)
    if now.items:
        yield ""
        yield f"{paint('The party carries', 'dim')} {', '.join(starmap(item_in_words, now.items.items()))}"
    yield from _threads(now)
    if not party:
        yield ""
        yield "No PCs yet. Add one: pc add Rune evasion 12 hp 5 thresholds 6/12 armor 3"


def _section(heads: list[str], rows: list[list[str]]) -> Iterator[str]:
    """A column with nothing in it loses its head, and so is left out."""
    if not rows:
        return
    heads_in_use = [head if any(cells) else "" for head, *cells in zip(heads, *rows, strict=True)]
    yield ""
    yield from columns([heads_in_use, *rows], header=True)


def _threads(now: State) -> Iterator[str]:
    if now.threads:
        yield ""
    for number, thread in list(now.threads.items())[-_MOST_THREADS:]:
        label = paint(f"Thread #{number}", "dim")
        secret = " (secret)" if thread.secret else ""
        text = thread.text if len(thread.text) <= _THREAD_LENGTH else f"{thread.text[: _THREAD_LENGTH - 1]}…"
        yield f"{label} {text}{secret}"
    if len(now.threads) > _MOST_THREADS:
        yield paint(f"And {len(now.threads) - _MOST_THREADS} more: memory threads", "dim")


def _track(filled: int | None, slots: int | None, *styles: Style, pips: tuple[str, str] = _SQUARES) -> str:
    if not slots or filled is None:
        return str(filled or "")
    if slots > _MOST_PIPS:
        return f"{filled}/{slots}"
    full, empty = pips
    return f"{filled}/{slots} {paint(full * filled, *styles)}{paint(empty * (slots - filled), 'dim')}"


def _pc_row(name: str, pc: Pc) -> list[str]:
    return [
        paint(name, "bold"),
        _track(pc.hope, pc.hope_max, "yellow", pips=_DIAMONDS),
        _track(pc.hp_marked, pc.hp_max, "red"),
        _track(pc.stress_marked, pc.stress_max),
        _track(pc.armor_marked, pc.armor_score, "cyan"),
        str(pc.evasion or ""),
        thresholds(pc),
        ", ".join(remarks(pc)),
    ]


def _foe_row(name: str, foe: Foe) -> list[str]:
    return [
        paint(name, "dim" if foe.defeated else "bold"),
        _track(foe.hp_marked, foe.hp_max, "red"),
        _track(foe.stress_marked, foe.stress_max),
        str(foe.difficulty or ""),
        thresholds(foe),
        ", ".join(remarks(foe)),
    ]


def _countdown_row(name: str, countdown: CountdownView) -> list[str]:
    return [
        paint(name, "bold"),
        _track(countdown.value, max(countdown.start, countdown.value), pips=_CIRCLES),
        ", ".join(countdown_remarks(countdown)),
    ]
