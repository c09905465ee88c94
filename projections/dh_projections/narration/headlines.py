"""What an action was, in one line."""

from collections.abc import Sequence

from dh_events import events as e
from dh_events.language.names import listed
from dh_projections.lens import Lens
from dh_projections.narration.words import DEATH_MOVES, capital, counted
from dh_projections.sessions import Step

_DOWNTIME = {
    "hp": "tends wounds", "stress": "clears Stress", "armor": "repairs armor", "prepare": "prepares",
    "project": "works on a project", "other": "takes a move",
}  # fmt: skip
# An action is named for the first of these that it holds.
_LEADING: tuple[type[e.Event], ...] = (
    e.DualityRolled, e.D20Rolled, e.DeathMoveMade, e.RestTaken, e.DowntimeTaken, e.LevelGained, e.Advanced,
    e.DamageTaken, e.FeatureUsed, e.SceneStarted, e.SessionNamed, e.SessionStarted, e.SessionEnded, e.SceneEnded,
    e.CreatureAdded, e.BlockLearned, e.CountdownStarted, e.Noted, e.NpcMet, e.ThreadOpened, e.ThreadResolved,
    e.PhaseChanged, e.MoveMade, e.DiceRolled,
)  # fmt: skip


def leading(events: Sequence[e.Event]) -> e.Event | None:
    stated = [event for event in events if not (isinstance(event, e.SessionStarted) and event.implicit)]
    first = {type(event): event for event in reversed(stated)}
    spend = (
        first.get(e.FearSpent)
        if getattr(first.get(e.FearSpent), "who", "") is None and e.SpotlightSwung not in first
        else None
    )
    return next((first[kind] for kind in _LEADING if kind in first), spend)


class Headline:
    def __init__(self, step: Step, lens: Lens) -> None:
        self.step = step
        self.lens = lens
        self.events = step.action.events

    def name(self, id: str | None) -> str:
        return self.lens.name(id, self.step.before, self.step.after)

    def names(self, ids: Sequence[str]) -> str:
        return listed(map(self.name, dict.fromkeys(ids)), most=6)

    def text(self) -> str:
        """Empty where the changes say it all, or where it is a secret."""
        match event := leading(self.events):
            case e.DualityRolled() | e.D20Rolled():
                return self._roll(event)
            case e.DeathMoveMade(who, move):
                return f"{self.name(who)} chooses {DEATH_MOVES[move]}"
            case e.RestTaken(kind, interrupted):
                rest = {"none": "No rest", "extended": "Extended downtime"}.get(kind, f"{capital(kind)} rest")
                return rest + ", since it was interrupted" * interrupted
            case e.DowntimeTaken():
                return self._downtime()
            case e.LevelGained(_, level):
                pcs = [one.who for one in self.events if isinstance(one, e.LevelGained) and one.level == level]
                return f"{self.names(pcs)} reach{'es' * (len(pcs) == 1)} level {level}"
            case e.Advanced(who, choices):
                return f"{self.name(who)} advances: {', '.join(choices)}"
            case e.DamageTaken(source=source):
                hurt = [one.who for one in self.events if isinstance(one, e.DamageTaken) and not one.spilled]
                return f"Damage to {self.names(hurt)}" + (f" from {self.name(source)}" if source else "")
            case e.FeatureUsed(who, feature):
                return f"{self.name(who)} uses {feature}"
            case e.PhaseChanged(who):
                return f"{self.name(who)} changes phase"
            case e.MoveMade(foes, ready):
                return (
                    (f"Spotlight on {self.names(foes)}" if ready else f"{self.names(foes)} moves")
                    if foes
                    else "GM move"
                )
            case e.FearSpent(amount, _, lost):
                return f"The GM spends {amount + lost} Fear"
            case e.DiceRolled(purpose, faces, who):
                return f"Fate roll{f' by {self.name(who)}' if who else ''}: {faces[0]} on the {purpose[5:].title()} die"
        return self._set_up(event) or self._story(event)

    def _set_up(self, event: e.Event | None) -> str:
        blocks = sum(isinstance(one, e.BlockLearned) for one in self.events)
        match event:
            case e.SceneStarted(tension=tension):
                return f"Scene, {tension} tension" if tension and self.lens.gm else "Scene"
            case e.SessionStarted(number) | e.SessionNamed(number):
                return f"Session {number}"
            case e.SessionEnded():
                return f"Session {self.step.before.session} ends"
            case e.SceneEnded():
                return "The scene ends"
            case e.CreatureAdded(kind=kind):
                who = [one.who for one in self.events if isinstance(one, e.CreatureAdded)]
                verb = "join{} the party" if kind in ("pc", "companion") else "enter{} play"
                return f"{self.names(who)} {verb.format('s' * (len(who) == 1))}"
            case e.BlockLearned(name) if self.lens.gm:
                return f"{name if blocks == 1 else counted(blocks, 'stat block')} ready for `foe add`"
            case e.CountdownStarted(id, _, start, kind, loop, secret=secret) if self.lens.gm or not secret:
                traits = [kind] * (kind != "standard") + ["looping"] * (loop is not None) + ["secret"] * secret
                return f"Countdown {self.name(id)} starts at {start}" + (f" ({', '.join(traits)})" if traits else "")
        return ""

    def _story(self, event: e.Event | None) -> str:
        if self.step.action.said.secret and not self.lens.gm:
            return ""
        match event:
            case e.Noted("objective", text=text):
                return f"Objective: {text}"
            case e.Noted("reaction", who):
                return f"{self.names(who) or 'The GM'} reacts"
            case e.Noted(kind, who):
                on = self.step.action.said.on
                return capital(kind) + (f" for {self.names(who)}" if who else "") + (f" on #{on}" if on else "")
            case e.NpcMet(who):
                return f"Met {self.name(who)}"
            case e.ThreadOpened():
                return "Thread"
            case e.ThreadResolved(thread):
                found = self.step.before.threads.get(str(thread))
                return f"Resolved “{found.text}”" if found and self.lens.text(found.text, found.secret) else ""
        return ""

    def _downtime(self) -> str:
        taken = [one for one in self.events if isinstance(one, e.DowntimeTaken)]
        by_pc = {one.who: [_DOWNTIME[other.move] for other in taken if other.who == one.who] for one in taken}
        return "; ".join(f"{self.name(who)} {listed(dict.fromkeys(moves))}" for who, moves in by_pc.items())

    def _roll(self, roll: e.DualityRolled | e.D20Rolled) -> str:
        attacks = [one for one in self.events if isinstance(one, e.Attacked)]
        who = self.name(roll.who)
        if isinstance(roll, e.DualityRolled):
            who = f"{who} and {self.name(roll.partner)}" if roll.partner else who
            several, critical = bool(roll.partner), roll.side == "crit"
            side = f"with {roll.side.title()}" if roll.side and not critical else ""
            result = " ".join(filter(None, ["" if roll.total is None or critical else str(roll.total), side]))
        else:
            who = f"{who} and {roll.attackers - 1} more" if roll.attackers > 1 else who
            several, critical = roll.attackers > 1, roll.critical
            result = str(roll.total) if roll.total is not None and self.lens.gm else ""
        if attacks:
            who += f" attack{'s' * (not several)} {self.names([attack.target for attack in attacks])}"
        elif roll.reaction:
            who += " reacts"
        verdict = self._verdict(roll.success, attacks)
        verdict = f"critical {verdict}" if critical and roll.success else verdict
        against = [attack.against for attack in attacks] or [roll.difficulty]
        shown = self.lens.gm and not critical and roll.total is not None and all(against)
        overruled = shown and roll.success != any((roll.total or 0) >= (n or 0) for n in against)
        versus = f" (vs {', '.join(map(str, dict.fromkeys(against)))}{', by ruling' * overruled})" if shown else ""
        said = ", ".join(filter(None, [result, verdict]))
        return f"{who}: {said}{versus}" if said else who + " rolls" * (not attacks and not roll.reaction)

    def _verdict(self, success: bool | None, attacks: Sequence[e.Attacked]) -> str:
        if success is None:
            return ""
        if not attacks:
            return "success" if success else "failure"
        missed = [attack.target for attack in attacks if attack.hit is False]
        return "miss" if not success else f"hit, but misses {self.names(missed)}" if missed else "hit"
