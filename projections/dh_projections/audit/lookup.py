"""Finds creatures and countdowns by name, those long gone too."""

from dh_events import NotUnderstood
from dh_events import events as e
from dh_events.application.view import View
from dh_events.events.ids import Id
from dh_events.grammar.names import closest, listed, matching
from dh_events.history.timeline import Timeline
from dh_projections.by_session import by_session
from dh_projections.lens import Audience, Lens
from dh_projections.sessions import Span


def everything_named(view: View, name: str, audience: Audience) -> dict[Id, str]:
    """All that a name could mean, with their full names, earliest first. It refuses if there is nothing."""
    known = ever_at_the_table(view, audience)
    matches = matching(name, [(full_name, id) for id, full_name in known.items()])
    if not matches:
        near = closest(name, known.values())
        hint = f"Did you mean `{near}`?" if near else "`state` shows who is at the table."
        raise NotUnderstood("unknown_name", f"Nothing is called `{name}`.", hint)
    return {Id(id): full_name for id, full_name in matches.items()}


def id_named(view: View, name: str, audience: Audience) -> Id:
    """The one thing that a name means. What is still at the table comes first, and then the latest of that name."""
    matches = everything_named(view, name, audience)
    present = {id: full_name for id, full_name in matches.items() if view.table().name_of(id)}
    best = present or matches
    full_names = dict.fromkeys(best.values())
    if len(full_names) > 1:
        raise NotUnderstood("ambiguous_name", f"`{name}` could be {listed(full_names, 'or', 8)}.", "Say which.")
    return list(best)[-1]


def ever_at_the_table(view: View, audience: Audience) -> dict[Id, str]:
    """The latest name of each creature and countdown that the audience has known."""
    head = view.table()
    made = by_session(view, "names", "gm", _made_in, dict[str, str])
    known = {Id(id): name for session in made for id, name in session.value.items()}
    return {id: head.renamed.get(id, name) for id, name in known.items() if audience == "gm" or id not in head.hidden}


def _made_in(timeline: Timeline, span: Span, _: Lens) -> dict[str, str]:
    known: dict[str, str] = {}
    for action in timeline.between(span.start, span.stop):
        for event in action.events:
            if isinstance(event, e.CreatureAdded | e.PhaseChanged):
                known[event.who] = event.name
            elif isinstance(event, e.CountdownStarted):
                known[event.countdown] = event.name
    return known
