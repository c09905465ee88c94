"""Attacks, by a PC or a foe."""

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language.speech.clause import Clause, NoReading, Taken
from dh_events.language.speech.frames import harm, results
from dh_events.language.speech.frames.rolls import roller
from dh_events.language.speech.items import Item
from dh_events.language.speech.parts import Part


def attack(clause: Clause) -> list[Part]:
    """`Ogre hits Vey for 10`, `Vey attacks the ogre, 16 with hope, 9 damage`, `Vey is hit by the ogre for 8`."""
    situation = clause.situation
    first = clause.opener()
    if first and len(first.ids) > 1 and not first.is_("WHICH") and all(map(situation.is_foe, first.ids)):
        each = _by_each(clause, first)
        if each:
            return each
    who, targets, success, partner = _sides(clause)
    is_pc = situation.is_pc(who)
    if (two := clause.peek("for N and N")) and two[-1] is clause.items[-1]:
        raise NoReading  # two amounts of damage, or a roll
    armor = _take_armor(clause, targets)
    if again := clause.peek("he|she|they roll|get|deal|do|miss|crit"):
        clause.mark_read(again[:1])
    both = clause.take("damage N and N", "N and N damage") if partner else None
    result = results.take_extras(clause, who)
    result.extras += partner
    says_to_hit = clause.take("N to hit", "to hit :? N", "roll to hit")
    outcome = _take_outcome(clause)
    success = outcome if success is None else success
    is_named = bool(clause.take_all(*_named_as(clause))) or success is not None or bool(says_to_hit)
    damage = " and ".join(map(str, both.numbers)) if both else harm.take_damage(clause, after_for=True)
    natural = None if is_pc else clause.take("nat N", "DICE is? N")
    results.take_outcome(clause, result)
    if says_to_hit and says_to_hit.numbers:
        if result.total is not None:
            raise NoReading
        result.total = says_to_hit.numbers[0]
    if success is not None:
        if result.success is not None and result.success != success:
            raise NoReading
        result.success = success
    if natural:
        result.faces = f"d20 {natural.numbers[0]}"
    if not is_pc and result.side in ("hope", "fear"):
        raise NoReading
    is_aimed = not is_pc and result.is_said
    if not (is_named or result.side == "crit" or is_aimed or (damage and result.is_said)):
        raise NoReading
    clause.take_all("roll|get|land|deal|do", "vs evasion|difficulty", "too")
    clause.has_inner_story = True
    _check_a_lone_number(clause, result, has_damage=bool(damage), says_to_hit=bool(says_to_hit))
    if damage and result.success is False:
        raise NoReading
    if damage and result.total is None and not result.faces and result.success is None:
        result.success = True
    waiting = [(hit.who, hit.target) for hit in situation.open_hits()]
    if damage and result.success and not (result.total or result.side or result.faces) and waiting == [(who, *targets)]:
        return [Part(f"damage {situation.spelt(*targets)} {damage}{armor}")]
    if result.difficulty is not None and [result.difficulty] == [_defence(clause, target) for target in targets]:
        result.difficulty = None
    if len(targets) == 1:
        results.check_against(clause, result, result.difficulty or _defence(clause, targets[0]))
    results.ask_for_the_rest(clause, result, who)
    outcomes = ("success", "fail") if is_pc else ("hit", "miss")
    line = f"attack {situation.spelt(who, *targets)} {result.phrases(*outcomes)}"
    return [Part(f"{line} damage {damage}{armor}" if damage else line + armor)]


def _by_each(clause: Clause, attackers: Item) -> list[Part]:
    """`Both bandits miss Vey`, `the bandits each hit Tam for 3`. Without `each`, the damage might be their total."""
    found = clause.take("WHO all? miss WHO", "WHO each hit WHO for N damage?", "WHO hit WHO for N damage? each")
    if found is None:
        return []
    spelt = clause.situation.spelt
    target = spelt(clause.one(clause.ids(Taken(found[1:]).the("WHO")), Kind.PC))
    result = f"hit damage {found.numbers[0]}" if found.numbers else "miss"
    return [Part(f"attack {spelt(id)} {target} {result}") for id in clause.ids(attackers)]


def _sides(clause: Clause) -> tuple[Id, tuple[Id, ...], bool | None, list[str]]:
    """The attacker and the targets, whether the way that they were given says hit or miss, and a Tag Team's phrase."""
    passive = clause.peek("WHO get|take? hit|miss|attack|strike|crit by|from WHO", "WHO dodge WHO")
    if passive is None and clause.peek("WHO get|take? hit|attack|strike for") and clause.peek("by|from WHO"):
        passive = clause.peek("WHO get|take? hit|attack|strike")
    if passive and passive[0] is clause.opener():
        targets = clause.subject()
        dodged = clause.take("dodge")
        attacker = clause.need("by|from WHO", "WHO").the("WHO")
        clause.take("get|take")
        return clause.one(clause.ids(attacker)), targets, False if dodged else None, []
    if not clause.has("WHO") or clause.peek("take N damage? from WHO"):
        raise NoReading
    ordered = clause.peek("attack WHO WHO")
    if ordered and ordered[0] is clause.opener():
        clause.mark_read(ordered[1:])
        return clause.one(clause.ids(ordered[1])), clause.ids(ordered[2]), None, []
    who, partner = roller(clause)
    if weapon := clause.peek("'s STORY|HAZARD|strike attack|hit|miss|strike"):
        clause.mark_read(weapon[:2])
    helper = clause.peek("help from|by WHO", "WHO help", "WHO spend|pay", "tagteam roll? with WHO")
    others = [item for item in clause.unread() if item.is_("WHO") and not (helper and item in helper)]
    others.sort(key=lambda item: item.is_("PRONOUN"))
    if not others:
        _ask_for_a_target(clause, who)
        return who, (who,), None, partner
    target = others[0]
    clause.mark_read([target])
    targets = clause.ids(target)
    for word in [item for item in clause.unread() if item.is_("vs") and item.end <= target.start]:
        clause.mark_read([word])
    is_friendly = any(clause.situation.is_foe(id) == clause.situation.is_foe(who) for id in targets)
    if who in targets or (is_friendly and not clause.has("attack", "hit", "strike")):
        raise NoReading
    return who, targets, None, partner


def _named_as(clause: Clause) -> list[str]:
    """A note may open with the weapon, as in `Vey: crossbow attack on the ogre`."""
    first = clause.opener()
    weapon = ["STORY attack roll?"] if first and first.is_("STORY") and clause.situation.subject else []
    return [*weapon, "make? attack roll?", "strike"]


def _ask_for_a_target(clause: Clause, who: Id) -> None:
    verb = clause.peek("attack|hit|miss")
    if verb is None:
        raise NoReading
    kind = Kind.PC if clause.situation.is_foe(who) else Kind.FOE
    choices = [creature for creature in clause.table.of_kind(kind) if not creature.gone and not creature.away][:9]
    end = verb[0].end
    clause.ask(
        "Against whom?", {one.name: clause.rewritten(end, end, clause.situation.spelt(one.id)) for one in choices}
    )


def _take_outcome(clause: Clause) -> bool | None:
    missed = clause.take_all("doesnt hit|land", "fail to hit", "miss")
    hit = clause.take_all("land|get? hit her|him|them|it?")
    if missed and hit:
        raise NoReading
    return bool(hit) if hit or missed else None


def _take_armor(clause: Clause, targets: tuple[Id, ...]) -> str:
    """`She marks armor`, of the one PC who was hit."""
    if len(targets) > 1 or not clause.situation.is_pc(targets[0]):
        return ""
    found = clause.peek("WHO|who? mark|use|spend|pay|with N? armor", ", armor")
    if found is None or found.numbers not in ([], [1]):
        return ""
    named = found.get("WHO")
    if named and not named.is_("PRONOUN") and named.ids != targets:
        return ""
    clause.mark_read(found)
    return " armor"


def _check_a_lone_number(clause: Clause, result: results.Result, *, has_damage: bool, says_to_hit: bool) -> None:
    """In `ogre hits Vey 10`, the number could be the roll or the damage."""
    if result.total is None or has_damage or says_to_hit or result.side in ("hope", "fear"):
        return
    if not result.success and result.side != "crit":
        return
    at, number = next((at, item) for at, item in enumerate(clause.items) if item.is_("N"))
    if not any(item.is_("roll", "with", "on", "get", "attack") for item in clause.items[:at]):
        answers = {"Damage": f"for {number.key} damage", "The roll": f"with a {number.key}"}
        rewritten = {label: clause.rewritten(number.start, number.end, words) for label, words in answers.items()}
        clause.ask(f"Is {number.key} the damage or the roll?", rewritten)


def _defence(clause: Clause, target: Id) -> int | None:
    creature = clause.situation.creature(target)
    return creature.difficulty if creature.kind is Kind.FOE else creature.evasion
