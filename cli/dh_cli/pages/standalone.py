"""Pages that stand alone: each is one file, and asks nothing of the network."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from dh_cli.pages import recaps
from dh_cli.terminal import lists, numbers, table
from dh_cli.terminal.text import cleaned
from dh_events.language.names import quoted

if TYPE_CHECKING:
    from dh_projections.numbers.stats import Stats
    from dh_projections.story.recap import Recap
    from dh_projections.story.replay import Replay


@cache
def static(name: str) -> Markup:
    return Markup(files("dh_cli.pages").joinpath("static", name).read_text(encoding="utf-8"))


def script_hash(name: str) -> str:
    return f"'sha256-{b64encode(sha256(static(name).encode()).digest()).decode()}'"


def fear_curve(values: Sequence[int]) -> str:
    """An SVG path of steps, one unit wide for each value and one unit high for each Fear."""
    steps = "".join(f"H{at}V{12 - value}" for at, value in enumerate(values) if at == 0 or value != values[at - 1])
    return f"M0 12{steps}H{len(values)}V12"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("dh_cli.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"static": static, "script_hash": script_hash, "fear_curve": fear_curve}
    environment.globals |= {"words": table, "numbers": numbers, "corrected": lists.corrected}
    environment.filters |= {
        "arrows": lambda text: text.replace(" -> ", "\u00a0→\u00a0"),
        # So that a PC called Hope is never read as the keyword.
        "typed": lambda name: quoted(name) if quoted(name) != name else f"@{name}" if _is_keyword(name) else name,
    }
    return environment


def _is_keyword(name: str) -> bool:
    from dh_events.language.phrases import RESERVED

    return name.casefold() in RESERVED or name.casefold() in ("with", "force", "secret", "on", "gm", "players")


def page(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.html").render(cleaned(values))


def recap(view: "Recap") -> str:
    sections = [
        {**section._asdict(), "entries": [item._asdict() for item in section.items]}
        for section in recaps.sections(view)
    ]
    return page("recap", recap=view, byline=recaps.byline(view), sections=sections)


def stats(view: "Stats") -> str:
    return page("stats", stats=view)


def replay(view: "Replay") -> str:
    """Most cards are the same from beat to beat, so each is written once and a beat lists the ones it shows."""
    macros: Any = _environment().get_template("cards.html").module
    cards: dict[str, int] = {}
    known: dict[str, int] = {}

    def card(kind: str, value: object) -> int:
        if (key := kind + repr(value)) not in known:
            known[key] = cards.setdefault(str(getattr(macros, kind)(cleaned(value))), len(cards))
        return known[key]

    boards = [
        [
            [cards.setdefault(str(macros.pool(cleaned(now))), len(cards))],
            [card("pc", pc) for pc in (now.pcs | now.companions).values()],
            [card("foe", foe) for foe in (now.foes | now.environments).values()],
            [card("countdown", countdown) for countdown in now.countdowns.values()],
        ]
        for now in (beat.state for beat in view.beats)
    ]
    beats = [
        {
            field: getattr(beat, field)
            for field in ("number", "kind", "headline", "story", "changes", "starts_scene", "turning_point")
        }
        | {"fear": beat.state.fear, "board": board, "index": index}
        for index, (beat, board) in enumerate(zip(view.beats, boards, strict=True))
    ]
    template = _environment().get_template("replay.html")
    shown = cleaned({"campaign": view.campaign, "title": view.title, "as_seen": view.as_seen, "beats": beats})
    return template.render(shown, cards=[Markup(html) for html in cards])
