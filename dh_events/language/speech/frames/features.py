"""Features that are aimed or rolled for, and items that are used or handed over."""

from dh_events.events.effects import Clause as FeatureClause
from dh_events.events.effects import Does
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language.names import quoted
from dh_events.language.speech import leftovers
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.frames import harm, results
from dh_events.language.speech.leftovers import LOOTS
from dh_events.language.speech.parts import Part
from dh_events.rules.features.using import feature_of


def performance(clause: Clause) -> list[Part]:
    """`The bear bites Vey, 16`, `Rune casts Spark on the ogre, 16 with hope, for 9`, `Tam uses Mend on Vey for HP`."""
    situation = clause.situation
    who = clause.one(clause.subject(), Kind.PC, Kind.FOE)
    found = clause.need("use|cast|with|'s? FEATURE feature|spell|ability|card|move?")
    feature = feature_of(situation.creature(who), found.the("FEATURE").name)
    if feature is None or not feature.clauses or clause.table.switches.get("features") == "off":
        raise NoReading
    first = feature.clauses[0]
    result = results.take_extras(clause, who) if first.has(Does.ATTACK, Does.ROLL) else None
    targets = _targets(clause, who)
    words = [f"target {situation.spelt(*targets)}"] if targets else []
    words += _option(clause, first)
    damage = harm.take_damage(clause, after_for=True) if first.has(Does.DAMAGE, Does.ATTACK) else ""
    if result:
        words.append(_roll(clause, result, who, has_damage=bool(damage)))
    elif number := clause.take("spend|pay N TRACK|TOKEN", "roll|get N"):
        words.append(str(number.numbers[0]))
    words += [f"damage {damage}"] if damage else []
    if not words:
        raise NoReading
    return [Part(" ".join([f"use {situation.spelt(who)} {quoted(feature.name)}", *words]))]


def _targets(clause: Clause, who: Id) -> tuple[Id, ...]:
    if clause.take("on|at self"):
        return (who,)
    named = clause.take("on|at|vs|to|attack|strike WHO", "WHO")
    return clause.ids(named.the("WHO")) if named else ()


def _option(clause: Clause, first: FeatureClause) -> list[str]:
    for option in first.options:
        if option.isalpha() and clause.take(f"for|clear|heal|gain? a? {option}"):
            return [f"choose {option}"]
    return []


def _roll(clause: Clause, result: results.Result, who: Id, *, has_damage: bool) -> str:
    is_pc = clause.situation.is_pc(who)
    clause.take("to hit")
    hit, missed = clause.take("hit"), clause.take("miss")
    results.take_outcome(clause, result)
    if (missed and (hit or has_damage)) or (not is_pc and result.side in ("hope", "fear")):
        raise NoReading
    if result.total is None and not result.faces and (hit or missed or has_damage):
        result.success = not missed
    elif missed:
        result.success = False
    clause.take_all("roll|get|land|deal|do|attack")
    clause.has_inner_story = True
    results.ask_for_the_rest(clause, result, who)
    return result.phrases() if is_pc else result.phrases("hit", "miss")


def use_of_an_item(clause: Clause) -> list[Part]:
    """`Tam drinks a potion and rolls a 3`, `Vey uses the salve on Tam`."""
    who = clause.one(clause.subject(), Kind.PC)
    item = clause.need("use|drinks|drink|drank|quaffs|downs|eats N? ITEM").the("ITEM")
    carried = [held.feature for held in clause.table.items if held.who in (who, None) and held.feature]
    features = [feature for feature in carried if item.name.casefold() in feature.name.casefold()]
    if not features:
        raise NoReading
    target = clause.take("on WHO")
    face = clause.take("and|,? roll|get N")
    words = [f"use {clause.situation.spelt(who)} {quoted(item.name)}"]
    words += [f"target {clause.situation.spelt(*clause.ids(target.the('WHO')))}"] if target else []
    if face is None and any("d" in effect.amount for part in features[0].clauses for effect in part.effects):
        clause.ask("What did the die show?", blank=clause.adding(", rolls \t"))
    return [Part(" ".join([*words, *(map(str, face.numbers) if face else ())]))]


def handing_over(clause: Clause) -> list[Part]:
    """`Tam gives Vey the key`, `Tam hands the key to Vey`."""
    spelt = clause.situation.spelt
    giver = clause.one(clause.subject(), Kind.PC)
    found = clause.need("give|pass WHO N? ITEM", "give|pass N? ITEM over? to WHO")
    taker = found.the("WHO")
    to = "party" if taker.is_("PARTY") else spelt(clause.one(clause.ids(taker), Kind.PC))
    copies = f" x{found.numbers[0]}" if found.numbers else ""
    return [Part(f"give {to} {quoted(found.the('ITEM').name)}{copies} from {spelt(giver)}")]


def looting(clause: Clause) -> list[Part]:
    """`…and loots a silver ring`, after some other change."""
    who = clause.subject()
    verb = clause.opener()
    found = [item for item in clause.unread() if verb and item.start > verb.start]
    if verb is None or not verb.is_(*LOOTS) or not found or not leftovers.is_story(found, clause.sentence.cast):
        raise NoReading
    clause.mark_read([verb, *found])
    finders = "" if verb.key == "loot" else f" {clause.situation.spelt(*clause.someone(who))}"
    return [Part(f"loot{finders}", text=clause.text_of(found[0], found[-1]))]
