"""The effects that only change the table: tracks, conditions, tokens, summonses, spotlights and countdowns."""

from attrs import evolve

from dh_events import events as e
from dh_events import limits
from dh_events.english import singulars
from dh_events.events.effects import Does, Effect, Gate, Whom
from dh_events.events.vocabulary import Cause, CountdownKind, Kind, Track
from dh_events.rules import pools, spotlight
from dh_events.rules.conditions import STANDARD_CONDITIONS, end_condition
from dh_events.rules.draft import Draft
from dh_events.rules.effects.run import Run
from dh_events.rules.sheets import number_of
from dh_events.rules.unique_names import names_for, taken_names
from dh_events.state import Creature, Table
from dh_events.state.tracks import TOKEN, VAULT

_ONLY_FOR_PCS = (Track.HOPE, Track.ARMOR, Track.GOLD)


def apply(run: Run, effect: Effect) -> None:
    """Does an effect, if it is of these kinds and its gate is open."""
    if not run.is_open(effect):
        return
    match effect.does:
        case Does.MARK | Does.CLEAR | Does.GAIN | Does.LOSE if effect.what == Track.FEAR:
            _move_fear(run, effect)
        case Does.GAIN if effect.what.startswith(TOKEN):
            _give_tokens(run, effect)
        case Does.MARK | Does.CLEAR | Does.GAIN | Does.LOSE:
            _move_track(run, effect)
        case Does.CHANCE:
            _try_luck(run, effect)
        case Does.CONDITION:
            _give_condition(run, effect)
        case Does.END:
            for creature in run.touched(effect):
                end_condition(run.draft, creature, lambda condition: condition.name == effect.what, Cause.CLEARED)
        case Does.SUMMON:
            _summon(run, effect)
        case Does.PHASE:
            block = _block_for(run, effect)
            if block:
                pools.change_phase(run.draft, run.owner, block.name)
        case Does.SPOTLIGHT:
            _spotlight(run, effect)
        case Does.COUNTDOWN:
            _start_countdown(run, effect)
        case Does.VAULT:
            card = VAULT + (run.use.card if effect.what else run.feature.name)
            pools.change(run.draft, run.owner, card, amount=1 - run.owner.value(card), cause="vault")


def _move_fear(run: Run, effect: Effect) -> None:
    draft, amount = run.draft, run.amount(effect)
    if effect.does == Does.LOSE:
        draft.emit(e.FearSet(-min(amount, draft.table.fear), Cause.LOST))
    elif amount and not run.owner.sheet.ally:
        pools.gain_fear(draft, amount, run.feature.name, who=run.owner.id)


def _move_track(run: Run, effect: Effect) -> None:
    draft, track, cause = run.draft, effect.what, run.feature.name
    touched = [one for one in run.touched(effect) if one.kind is Kind.PC or track not in _ONLY_FOR_PCS]
    wanted = run.amount(effect) if touched and effect.amount != "all" else None
    unable = []
    for creature in touched:
        if effect.does in (Does.CLEAR, Does.LOSE):
            amount = creature.value(track) if wanted is None else wanted
            has_none = creature.value(track) == 0
            pools.change(draft, creature, track, amount=-amount, cause=cause)
        elif track == Track.STRESS:
            has_none = False
            pools.mark_stress(draft, creature, wanted or 0, cause)
        else:
            has_none = creature.value(track) >= (pools.cap_of(creature, track) or 0)
            if not (has_none and track == Track.ARMOR):
                pools.change(draft, creature, track, amount=wanted or 0, cause=cause)
        if has_none:
            unable.append(creature)
    if effect.gate != Gate.UNABLE:
        run.opened.pop(Gate.UNABLE, None)
        run.opened |= {Gate.UNABLE: unable} if unable else {}


def _try_luck(run: Run, effect: Effect) -> None:
    faces = run.thrown(effect)
    mark = int(effect.what[:-1])
    if faces and (max(faces) >= mark if effect.what.endswith("+") else min(faces) <= mark):
        run.opened[Gate.LUCKY] = run.through(effect)


def _give_tokens(run: Run, effect: Effect) -> None:
    """`modifiers` say how they behave: their `die`, whether they are `held` already rolled, `rising`, or `refilled`."""
    draft, how, name = run.draft, dict(effect.modifiers), effect.what.removeprefix(TOKEN)
    is_grown = (number_of(run.owner, "level") or 1) >= how.get("grows at", 99)
    die = how.get("grown die" if is_grown else "die")
    token = e.Token(name, lapse=next(iter(effect.until), None), rising="rising" in how)
    most_from = next((word.removeprefix("most ") for word in how if word.startswith("most ")), None)
    token = evolve(token, most_from=most_from, secret=run.is_secret and not run.origin, origin=run.origin)
    token = evolve(token, most=die) if token.rising else evolve(token, die=die)
    faces = run.thrown(evolve(effect, amount=f"1d{die}")) if "held" in how else ()
    amount = len(faces or ()) if "held" in how else run.amount(effect)
    for creature in run.touched(effect):
        if token != pools.token_of(creature, effect.what):
            others = tuple(other for other in creature.sheet.tokens or () if other.name != name)
            draft.emit(e.SheetChanged(creature.id, e.Sheet(tokens=(*others, token)), Cause.TOKEN))
        missing = max(amount - creature.value(effect.what), 0) if "refilled" in how else amount
        pools.change(draft, creature, effect.what, amount=missing, cause=run.feature.name)
        if faces:
            draft.emit(e.DiceHeld(creature.id, name, gained=faces))


def _give_condition(run: Run, effect: Effect) -> None:
    touched = run.touched(effect)
    times = run.amount(effect) if touched else 0
    modifiers = tuple((number, amount * times) for number, amount in effect.modifiers if number != "least" and times)
    first, others = next(iter(effect.until), None), effect.until[1:]
    for creature in touched:
        if creature.modifier(f"ward {effect.what}"):
            run.draft.tell(f"{creature.name} cannot be {effect.what.title()} just now.")
        else:
            secret = run.is_secret and not run.origin and effect.what not in STANDARD_CONDITIONS
            run.draft.emit(e.ConditionGained(creature.id, effect.what, run.owner.id, first, modifiers, others, secret))


def _made_so_far(draft: Draft) -> int:
    return sum(isinstance(event, e.CreatureAdded | e.CountdownStarted) for event in draft.events)


def block_called(table: Table, words: str) -> e.BlockLearned | None:
    """The one stat block that a text's words stand for, though they be plural, shortened, or end in its type."""
    words = words.casefold()
    for name in (words, words.rpartition(" ")[0]):
        for form in singulars(name):
            if form in table.blocks:
                return table.blocks[form]
    fitting = [block for name, block in table.blocks.items() if name.endswith(f" {words.removesuffix('s')}")]
    return fitting[0] if len(fitting) == 1 else None


def _block_for(run: Run, effect: Effect) -> e.BlockLearned | None:
    block = block_called(run.draft.table, effect.what or run.use.option)
    if block is None:
        run.draft.tell(f"Left to you: there is no stat block called {effect.what}. Bring them in with `foe add`.")
    return block


def _summon(run: Run, effect: Effect) -> None:
    draft, block = run.draft, _block_for(run, effect)
    if block is None:
        return
    sheet = evolve(block.sheet, hp=1) if block.sheet.minion and block.sheet.hp is None else block.sheet
    for name in names_for(draft, block.name, min(run.amount(effect), limits.COPIES), secret=run.is_secret):
        id = draft.new_id(_made_so_far(draft))
        draft.emit(e.CreatureAdded(id, name, Kind.FOE, sheet, block.name, secret=run.is_secret, origin=run.origin))
    if ("replaces", 1) in effect.modifiers:
        draft.emit(e.Removed(run.owner.id))


def _spotlight(run: Run, effect: Effect) -> None:
    """Each foe's next move in this GM turn is paid for."""
    draft = run.draft
    foes: list[Creature] = run.touched(effect)
    if effect.what == "summoned":
        foes = draft.present(event.who for event in draft.events if isinstance(event, e.CreatureAdded))
    elif effect.whom == Whom.CHOSEN and effect.amount.isdecimal() and len(foes) > int(effect.amount):
        draft.object("spotlighted", run.feature.name, f"{run.feature.name} spotlights at most {effect.amount}.")
    foes = [foe for foe in foes if foe.kind is Kind.FOE and draft.has(foe)]
    if foes and not draft.table.gm_turn:
        spotlight.seize(draft, free=True)
    for foe in foes:
        draft.emit(e.ConditionGained(foe.id, spotlight.CALLED, until="scene"))


def _start_countdown(run: Run, effect: Effect) -> None:
    """It bears the feature's name. `until` holds what ticks it, and `modifiers` its `loop`."""
    draft, name = run.draft, run.feature.name
    if effect is not run.effects(Does.COUNTDOWN)[0]:
        name = f"{name} {effect.what}"
    if name.casefold() in taken_names(draft.table):
        draft.tell(f"{name} is already counting down.")
        return
    start = run.amount(effect)
    if start:
        draft.emit(
            e.CountdownStarted(
                draft.new_id(_made_so_far(draft)),
                name,
                start,
                kind=effect.what or CountdownKind.STANDARD,
                loop=dict(effect.modifiers).get("loop"),
                each=next(iter(effect.until), "roll"),
                dice=effect.amount if "d" in effect.amount else None,
                secret=run.is_secret,
                origin=run.origin,
            )
        )
