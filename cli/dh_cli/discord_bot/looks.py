"""The table, a sheet, a ledger and a history, as rows of Markdown that read well on a phone."""

from collections.abc import Iterator
from itertools import starmap

from dh_cli.discord_bot.messages import safe
from dh_cli.wording.table import countdown_remarks, feature_remarks, remarks, spotlight, thresholds, whereabouts
from dh_cli.wording.text import dotted
from dh_events.history.records import Standing
from dh_events.state.tracks import FEAR_CAP
from dh_projections.audit.history import History
from dh_projections.audit.ledger import Ledger
from dh_projections.narration.words import cause_words, item_in_words
from dh_projections.table.state import Foe, Pc, State

_LEDGER_ROWS = 15
_STORY_LENGTH = 80


def table(now: State) -> Iterator[str]:
    """Fear and the spotlight, then the party, the foes and the countdowns."""
    yield f"**{safe(whereabouts(now))}**"
    yield f"Fear **{now.fear}** {'◆' * now.fear}{'◇' * (FEAR_CAP - now.fear)} · spotlight: {safe(spotlight(now))}"
    for group in (now.pcs | now.companions, now.foes | now.environments):
        yield from [""] if group else []
        for name, creature in group.items():
            yield f"**{safe(name)}** {safe(dotted(*_tracks(creature), *remarks(creature)))}".rstrip()
    yield from [""] if now.countdowns else []
    for name, countdown in now.countdowns.items():
        left = f"{countdown.value} of {countdown.start} left"
        yield f"**{safe(name)}** {dotted(left, *countdown_remarks(countdown))}"


def _tracks(creature: Pc | Foe) -> Iterator[str]:
    marked = {
        "HP marked": (creature.hp_marked, creature.hp_max),
        "Stress": (creature.stress_marked, creature.stress_max),
    }
    if isinstance(creature, Pc):
        yield "" if creature.owner else f"Hope {creature.hope}"
        marked["Armor"] = (creature.armor_marked, creature.armor_score)
    for track, (count, slots) in marked.items():
        if slots or count:
            yield f"{track} {count}/{slots}" if slots else f"{track} {count}"
    if isinstance(creature, Foe) and creature.difficulty:
        yield f"Difficulty {creature.difficulty}"


def sheet(creature: Pc | Foe) -> Iterator[str]:
    """All that the reader may know of one creature."""
    yield f"**{safe(creature.name)}** {safe(dotted(*_tracks(creature), *remarks(creature)))}"
    limits = thresholds(creature) and f"Thresholds {thresholds(creature)}"
    if isinstance(creature, Pc):
        rows = [
            dotted(*creature.origins.values()),
            dotted(f"Evasion {creature.evasion}" if creature.evasion else "", limits, creature.attack),
            dotted(*(f"{trait.title()} {bonus:+}" for trait, bonus in creature.traits.items())),
            dotted(*creature.gear.values(), *starmap(item_in_words, creature.items.items())),
        ]
    else:
        rows = [dotted(creature.type, limits, creature.attack and f"Attack {creature.attack}", creature.damage)]
    rows.append(dotted(*(f"{name} {bonus:+}" for name, bonus in creature.experiences.items())))
    yield from map(safe, filter(None, rows))
    for feature in creature.features:
        yield f"- **{safe(feature.name)}** ({safe(feature_remarks(feature))}) {safe(feature.text)}".rstrip()


def ledger(view: Ledger) -> Iterator[str]:
    """The latest changes to a number, and its value now."""
    yield f"**{safe(view.title)}: {view.value}**"
    if len(view.changes) > _LEDGER_ROWS:
        yield f"-# after {len(view.changes) - _LEDGER_ROWS} earlier changes"
    for change in view.changes[-_LEDGER_ROWS:]:
        why = dotted(cause_words(change.cause), change.headline.replace(" -> ", " → "))
        yield f"`#{change.number}` **{change.amount:+}** to {change.total}: {safe(why)}"


def history(view: History) -> Iterator[str]:
    """A row for each action."""
    for row in view.actions:
        words = safe(dotted(row.headline.replace(" -> ", " → "), row.story[:_STORY_LENGTH]))
        yield f"`#{row.number}` " + (f"~~{words}~~" if row.status in (Standing.STRUCK, Standing.DROPPED) else words)
