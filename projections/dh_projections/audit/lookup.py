"""Finds creatures and countdowns by name, those long gone too."""

from dh_events import NotUnderstood
from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.grammar.names import closest, listed, matching
from dh_events.history.timeline import Timeline
from dh_projections.lens import Lens


def everything_named(timeline: Timeline, name: str, lens: Lens) -> dict[Id, str]:
    """All that a name could mean, with their full names, earliest first. It refuses if there is nothing."""
    known = _ever_at_the_table(timeline, lens)
    matches = matching(name, [(full_name, id) for id, full_name in known.items()])
    if not matches:
        near = closest(name, known.values())
        hint = f"Did you mean `{near}`?" if near else "`state` shows who is at the table."
        raise NotUnderstood("unknown_name", f"Nothing is called `{name}`.", hint)
    return {Id(id): full_name for id, full_name in matches.items()}


def id_named(timeline: Timeline, name: str, lens: Lens) -> Id:
    """The one thing that a name means. What is still at the table comes first, and then the latest of that name."""
    matches = everything_named(timeline, name, lens)
    present = {id: full_name for id, full_name in matches.items() if timeline.head.name_of(id)}
    best = present or matches
    full_names = dict.fromkeys(best.values())
    if len(full_names) > 1:
        raise NotUnderstood("ambiguous_name", f"`{name}` could be {listed(full_names, 'or', 8)}.", "Say which.")
    return list(best)[-1]


def _ever_at_the_table(timeline: Timeline, lens: Lens) -> dict[Id, str]:
    """The latest name of each creature and countdown that the audience has known."""
    base = timeline.base
    known = {id: creature.name for id, creature in base.creatures.items() if lens.sees(id, base)}
    known |= {id: countdown.name for id, countdown in base.countdowns.items() if lens.sees(id, base)}
    for action in timeline.between():
        for event in action.events:
            if isinstance(event, e.CreatureAdded | e.PhaseChanged):
                known[event.who] = event.name
            elif isinstance(event, e.CountdownStarted):
                known[event.countdown] = event.name
    lens = lens if lens.gm else lens.keeping_secrets_of(timeline)
    return {id: lens.renamed.get(id, name) for id, name in known.items() if id not in lens.secret_ids}
