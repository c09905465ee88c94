"""What an action did to the table, phrase by phrase."""

from collections.abc import Iterator
from typing import NamedTuple

from dh_events import events as e
from dh_events.language.names import listed
from dh_events.state import Table, evolve
from dh_projections.lens import Lens
from dh_projections.narration.headlines import leading
from dh_projections.narration.words import SEVERITIES, STATUSES, cause_words, sheet_phrases, track_label
from dh_projections.sessions import Step

# Causes that the rest of the receipt already makes plain.
_EVIDENT = {
    "roll with Hope", "roll with Fear", "critical", "damage", "armor", "gained", "spent", "lost", "marked", "cleared",
    "roll", "tick", "complication", "downtime", "rest", "death move", "prepare", "level", "advancement", "breath",
}  # fmt: skip
_DICE = {"avoid": "Hope die", "risk": "Hope and Fear dice", "wither": "Fear die", "rest": "rolled"}
_UNTIL = {
    "hit": "hit", "attack": "the next attack", "roll": "the next roll", "act": "the next action",
    "spotlight": "the next spotlight", "scene": "the scene ends", "rest": "a rest", "long rest": "a long rest",
    "session": "the session ends",
}  # fmt: skip


class Phrase(NamedTuple):
    """`change` says the same without running totals, so that two versions of an action can be compared."""

    text: str
    change: str


def _moved(label: str, value: int, amount: int, cause: str, lost: str = "") -> Phrase:
    why = ", ".join(filter(None, [cause_words(cause) * (cause not in _EVIDENT), lost]))
    why = f" ({why})" if why else ""
    text = f"{label} {value} -> {value + amount}" if amount else f"{label} stays {value}"
    return Phrase(text + why, (f"{label} {amount:+}" if amount else f"{label} unchanged") + why)


def effects(step: Step, lens: Lens) -> list[Phrase]:
    return list(_Effects(step, lens).all())


class _Effects:
    def __init__(self, step: Step, lens: Lens) -> None:
        self.step = step
        self.lens = lens
        self.table: Table = step.before.copy()
        self.lead = leading(step.action.events)

    def name(self, id: str | None) -> str:
        return self.lens.name(id, self.table, self.step.before, self.step.after)

    def all(self) -> Iterator[Phrase]:
        events = self.step.action.events
        grouped = {"defeated": list[str](), "cleared away": list[str]()}
        for event in events:
            if isinstance(event, e.StatusChanged) and event.status == "defeated":
                grouped["defeated"].append(self.name(event.who))
            elif isinstance(event, e.Removed) and event.cause != "removed":
                grouped["cleared away"] += [self.name(event.who)] * self.lens.sees(event.who, self.table)
            else:
                for found in self._number(event) or self._play(event) or self._set_up(event):
                    yield found if isinstance(found, Phrase) else Phrase(found, found)
            evolve(self.table, event)
        for what, names in grouped.items():
            if names:
                yield Phrase(text := f"{listed(names, most=8)} {what}", text)

    def _number(self, event: e.Event) -> list[Phrase]:
        table = self.table
        match event:
            case e.FearGained(amount, cause, lost):
                return [_moved("Fear", table.fear, amount, cause, f"{lost} lost at the cap" * bool(lost))]
            case e.FearSpent(amount, cause, lost):
                return [_moved("Fear", table.fear, -amount, cause, f"{lost} short" * bool(lost))]
            case e.FearSet(amount, cause):
                return [_moved("Fear", table.fear, amount, "1 for each PC" if cause == "start" else cause)]
            case e.CountdownTicked(id, amount, cause) if id in table.countdowns and self.lens.sees(id, table):
                return [_moved(self.name(id), table.countdowns[id].value, amount, cause)]
            case e.TrackChanged(who, track, amount, cause, lost) if who in table.creatures:
                creature, label = table.creatures[who], track_label(track)
                quiet = cause in ("start", "refill", "phase change", "advancement") or (
                    creature.sheet.minion and cause != "set"
                )
                if label and not (quiet and track != "stress") and self.lens.sees_numbers(who, table):
                    value = creature.value(track)
                    full = value + amount > 0 and amount >= 0
                    spare = (
                        f"{lost} lost at the cap"
                        if full
                        else f"{lost} short" * (track not in ("hp", "stress", "armor"))
                    )
                    spare = spare * bool(lost) * (track not in ("hp", "stress"))
                    return [_moved(f"{self.name(who)} {label}", value, amount, cause, spare)]
        return []

    def _play(self, event: e.Event) -> list[str]:
        sees = self.lens.sees
        match event:
            case e.DualityRolled(faces=faces, total=total) if faces and total is not None:
                rest = total - sum(faces)
                return [f"{'threw' if event.thrown else 'dice'} {faces[0]}/{faces[1]}" + f" {rest:+}" * bool(rest)]
            case e.D20Rolled(faces=faces) if event.thrown and self.lens.gm:
                return [f"threw {', '.join(map(str, faces))} on the d20"]
            case e.DiceRolled(purpose, faces, who) if event is not self.lead and purpose != "objective":
                shown = not who or self.lens.sees_numbers(who, self.table)
                dice = _DICE.get(purpose) or f"{purpose} {'die' if len(faces) == 1 else 'dice'}"
                return [f"{dice} {', '.join(map(str, faces))}"] * shown
            case e.DamageTaken(spilled=False):
                return [self._damage(event)]
            case e.FollowedUp(_, "reroll" | "bonus" | "group" | "redirect" as kind, who, amount):
                words = {
                    "reroll": "rerolled",
                    "bonus": f"bonus {amount or 0:+}",
                    "redirect": f"{self.name(who)} takes the hit",
                }
                return [words.get(kind, f"{self.name(who)} adds {amount or 0:+}")]
            case e.FeatureUsed(who, feature) if event is not self.lead:
                return [f"{self.name(who)} uses {feature}"]
            case e.StatusChanged(who, status):
                return [f"{self.name(who)} {STATUSES[status]}"]
            case e.ConditionGained(who, name, source, until, modifiers):
                numbers = modifiers if self.lens.sees_numbers(who, self.table) else ()
                details = [key if " " in key else f"{key} {n:+}" for key, n in numbers]
                details += ["all Stress marked"] * (source == "stress")
                lasts = f" until {_UNTIL[until]}" if until in _UNTIL else ""
                shown = bool(details) and self.lens.sees_numbers(who, self.table)
                return [f"{self.name(who)} is {name.title()}{lasts}" + f" ({', '.join(details)})" * shown]
            case e.ConditionEnded(who, name):
                others = sum(one.name == name for one in getattr(self.table.creatures.get(who), "conditions", ())) > 1
                return [f"{self.name(who)} is {'still' if others else 'no longer'} {name.title()}"]
            case e.CountdownFired(id) if sees(id, self.table):
                return [f"{self.name(id)} fires"]
            case e.CountdownCancelled(id) if sees(id, self.table):
                return [f"{self.name(id)} is cancelled"]
            case e.SpotlightSwung("gm", cause):
                return ["spotlight to the GM" + ", first move free" * (cause != "seized")]
            case e.SpotlightSwung(_, cause, who) if cause == "passed" or not self.step.after.gm_turn:
                return [f"spotlight to {self.name(who) if who else 'the players'}"]
            case e.PhaseChanged(who, name) if event is not self.lead:
                return [f"{self.name(who)} changes phase" + f", into {name}" * (name != self.name(who))]
            case e.Overruled() if self.lens.gm:
                return ["forced"]
        return []

    def _damage(self, hit: e.DamageTaken) -> str:
        who = self.name(hit.who)
        if not self.lens.sees_numbers(hit.who, self.table):
            return f"{who} is wounded" if hit.amount is None else f"{hit.amount} damage to {who}"
        if hit.amount is None:
            return f"{hit.severity} HP to {who}"
        kinds = {("mag",): "magic ", ("phy", "mag"): "physical and magic "}.get(hit.types, "")
        details = [f"cut to {hit.dealt}"] * (hit.dealt != hit.amount)
        minion = (target := self.table.creatures.get(hit.who)) and target.sheet.minion
        details += [SEVERITIES[min(hit.severity, 4)]] * bool(hit.severity and not minion)
        details += ["softened by armor"] * bool(hit.armor)
        return f"{hit.amount} {'direct ' * hit.direct}{kinds}damage to {who}" + f" ({', '.join(details)})" * bool(
            details
        )

    def _set_up(self, event: e.Event) -> list[str]:
        lens, table = self.lens, self.table
        match event:
            case e.SessionStarted(number, implicit=True):
                return [f"session {number} opens"]
            case e.CreatureAdded(who, sheet=sheet) if event is self.lead and lens.sees_numbers(who, self.step.after):
                alike = all(one.sheet == sheet for one in self.step.action.events if isinstance(one, e.CreatureAdded))
                return [", ".join(phrases)] if alike and (phrases := sheet_phrases(sheet)) else []
            case e.SheetChanged(who, sheet, cause) if lens.sees_numbers(who, table):
                return [f"{self.name(who)}: {', '.join(self._edits(who, sheet, cause)) or 'sheet changed'}"]
            case e.TrackChanged(who, track, amount) if track.startswith("vault:") and who in table.creatures:
                return [f"{self.name(who)} moves {track[6:]} to the {'vault' if amount > 0 else 'loadout'}"]
            case e.AttendanceChanged(who, away):
                return [f"{self.name(who)} is {'away' if away else 'back'}"]
            case e.Renamed(who, name, was) if lens.sees(who, table):
                return [f"{was} is now called {name}"]
            case e.Removed(who) if lens.sees(who, table):
                return [f"{self.name(who)} leaves the table"]
            case e.RuleSwitched(switch, value):
                return [f"{switch} is now {value}"]
        return []

    def _edits(self, who: str, sheet: e.Sheet, cause: str) -> list[str]:
        old = self.table.creatures[who].sheet if who in self.table.creatures else e.Sheet()
        if cause == "feature":
            kept = {feature.name for feature in sheet.features or ()}
            gained = [f"has {one.name}" for one in sheet.features or () if one not in (old.features or ())]
            return gained + [f"no longer has {one.name}" for one in old.features or () if one.name not in kept]
        if cause == "token":
            return [f"{one.name} tokens set up" for one in sheet.tokens or () if one not in (old.tokens or ())]
        known = sheet_phrases(old)
        return [phrase for phrase in sheet_phrases(sheet) if phrase not in known]
