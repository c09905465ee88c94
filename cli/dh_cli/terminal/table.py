"""The table at a glance."""

from collections.abc import Iterator

from dh_cli.terminal.text import columns, dotted, paint
from dh_projections.narration.words import counted
from dh_projections.table.state import Countdown, Feature, Foe, Pc, State


def spotlight(table: State) -> str:
    side = "the GM" if table.spotlight == "gm" else "the players"
    price = "next move free" if table.move_cost == 0 else "next move 1 Fear"
    price = price if table.spotlight == "gm" else "a GM move costs 1 Fear"
    return f"{side}{f' ({table.holder})' if table.holder else ''}, {price}"


def whereabouts(table: State) -> str:
    session, scene = table.session, table.scene
    title = session and ": ".join(filter(None, [f"Session {session.number}", session.title]))
    return dotted(
        f"{title} (ended)" if session and not session.open else title or "No session yet",
        scene.title if scene else None,
        table.resting and f"{table.resting} rest",
    )


def scene_spend(table: State) -> str:
    scene = table.scene
    if scene is None or not scene.budget:
        return ""
    least, most = scene.budget
    return f"{scene.fear_spent} Fear spent this scene, of {least} to {most} for {scene.tension} tension"


def thresholds(creature: Pc | Foe) -> str:
    if isinstance(creature, Foe) and creature.minion:
        return f"minion {creature.minion}"
    return "/".join(str(n or "–") for n in creature.thresholds) if creature.thresholds else ""


def uses(feature: Feature) -> str:
    return f"{feature.used} of {feature.uses} used per {feature.per}" if feature.uses else ""


def purse(pc: Pc) -> str:
    units = {"chest": pc.gold // 100, "bag": pc.gold // 10 % 10, "handful": pc.gold % 10, "coin": pc.coins}
    return (
        " ".join(counted(n, unit) for unit, n in units.items() if n) + " of gold" if any(units.values()) else "no gold"
    )


def remarks(creature: Pc | Foe) -> list[str]:
    """All that is unusual about a creature."""
    lasting = {effect.name: effect.until for effect in creature.effects if effect.until not in (None, "cleared")}
    found = [name.title() + (f" until {lasting[name]}" if name in lasting else "") for name in creature.conditions]
    if isinstance(creature, Foe):
        return ["defeated"] * creature.defeated + found + [f"{name} {n}" for name, n in (creature.tokens or {}).items()]
    faces = {name: f" ({', '.join(map(str, held))})" for name, held in creature.dice.items()}
    return [
        *[creature.status] * creature.down,
        *["away"] * creature.away,
        *found,
        *[f"breath {creature.breath}"] * (creature.breath is not None),
        *(f"{name} {n}{faces.get(name, '')}" for name, n in creature.tokens.items()),
        *[f"level {creature.level}"] * ((creature.level or 1) > 1),
        # Everybody starts with one handful, which is not worth a remark.
        *[purse(creature)] * (not creature.owner and (creature.gold, creature.coins) != (1, 0)),
        *[counted(creature.scars, "scar")] * bool(creature.scars),
        *[f"{counted(creature.advancements, 'advancement')} to choose"] * bool(creature.advancements),
        *(f"{one.name} used" + f" ×{one.used}" * (one.uses != 1) for one in creature.features if one.used),
    ]


def countdown_remarks(countdown: Countdown) -> list[str]:
    flags = {"looping": countdown.loops, "secret": countdown.secret, "finished": countdown.finished}
    return [countdown.kind] * (countdown.kind != "standard") + [word for word, on in flags.items() if on]


def _track(marked: int | None, slots: int | None, *styles: str, pips: str = "■□") -> str:
    if not slots or marked is None:
        return str(marked or "")
    shown = paint(pips[0] * marked, *styles) + paint(pips[1] * (slots - marked), "dim") if slots <= 12 else ""
    return f"{marked}/{slots} {shown}".rstrip()


def _pc_row(name: str, pc: Pc) -> list[str]:
    return [
        paint(name, "bold"), _track(pc.hope, pc.hope_max, "yellow", pips="◆◇"), _track(pc.hp_marked, pc.hp_max, "red"),
        _track(pc.stress_marked, pc.stress_max), _track(pc.armor_marked, pc.armor_score, "cyan"),
        str(pc.evasion or ""), thresholds(pc), ", ".join(remarks(pc)),
    ]  # fmt: skip


def _foe_row(name: str, foe: Foe) -> list[str]:
    return [
        paint(name, "dim" if foe.defeated else "bold"), _track(foe.hp_marked, foe.hp_max, "red"),
        _track(foe.stress_marked, foe.stress_max), str(foe.difficulty or ""), thresholds(foe), ", ".join(remarks(foe)),
    ]  # fmt: skip


def state(table: State) -> Iterator[str]:
    yield paint(dotted(whereabouts(table), f"after #{table.number}" * bool(table.number)), "bold")
    yield f"{paint('Fear', 'violet')} {_track(table.fear, 12, 'violet', pips='◆◇')}    Spotlight: {spotlight(table)}"
    yield from filter(None, [scene_spend(table)])
    party = [_pc_row(name, pc) for name, pc in (table.pcs | table.companions).items()]
    foes = [_foe_row(name, foe) for name, foe in (table.foes | table.environments).items()]
    countdowns = [
        [
            paint(name, "bold"),
            _track(one.value, max(one.start, one.value), pips="●○"),
            ", ".join(countdown_remarks(one)),
        ]
        for name, one in table.countdowns.items()
    ]
    for heads, rows in (
        (["Party", "Hope", "HP marked", "Stress", "Armor", "Evasion", "Thresholds", ""], party),
        (["Foes", "HP marked", "Stress", "Difficulty", "Thresholds", ""], foes),
        (["Countdowns", "Left", ""], countdowns),
    ):
        if rows:
            yield ""
            yield from columns(
                [[head * any(row[at] for row in rows) for at, head in enumerate(heads)], *rows], header=True
            )
    yield from [""] * bool(table.threads)
    for number, thread in table.threads.items():
        yield f"{paint(f'Thread #{number}', 'dim')} {thread.text}{' (secret)' * thread.secret}"
    if not party:
        yield from ("", "No PCs yet. Add one: pc add Rune evasion 12 hp 5 thresholds 6/12 armor 3")
