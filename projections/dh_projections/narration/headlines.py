"""What an action was, in one line."""

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import CountdownKind, DeathChoice, Kind, NoteKind, RestKind
from dh_events.grammar.names import listed
from dh_projections.lens import Lens
from dh_projections.narration.lead_event import leading
from dh_projections.narration.narrator import Narrator
from dh_projections.narration.rolls import roll_headline
from dh_projections.narration.words import capital, counted, joined, plan_in_words, pledge, with_details
from dh_projections.steps import Step

_DEATH_MOVES: dict[str, str] = {
    DeathChoice.AVOID: "Avoid Death",
    DeathChoice.RISK: "Risk It All",
    DeathChoice.BLAZE: "Blaze of Glory",
}
_RESTS: dict[str, str] = {RestKind.NONE: "No rest", RestKind.EXTENDED: "Extended downtime"}
_DOWNTIME_MOVES = {
    "hp": "tends wounds",
    "stress": "clears Stress",
    "armor": "repairs armor",
    "prepare": "prepares",
    "project": "works on a project",
    "other": "takes a move",
}


def headline_of(step: Step, lens: Lens) -> str:
    """The words for an action's leading event. They are empty if it has none, or the audience may not learn of it."""
    lead = leading(step.action.events)
    narrator = Narrator(step=step, lens=lens, lead=lead, table=step.before)
    if lead is None or not narrator.shows(lead):
        return ""
    return _of_play(lead, narrator) or _of_set_up(lead, narrator) or _of_story(lead, narrator)


def _of_play(lead: e.Event, narrator: Narrator) -> str:
    match lead:
        case e.D20Rolled(who) if not narrator.step.holds(e.Attacked) and narrator.lens.is_unseen(who, narrator.table):
            return ""
        case e.DualityRolled() | e.D20Rolled():
            return roll_headline(lead, narrator)
        case e.DeathMoveMade(who, move):
            return f"{narrator.name(who)} chooses {_DEATH_MOVES[move]}"
        case e.RestTaken(kind, interrupted):
            rest = _RESTS.get(kind, f"{capital(kind)} rest")
            return f"{rest}, since it was interrupted" if interrupted else rest
        case e.RestEnded():
            return "The rest ends"
        case e.DowntimeTaken():
            return _downtime(narrator)
        case e.LevelGained(_, level):
            pcs = [gain.who for gain in narrator.shown(e.LevelGained) if gain.level == level]
            verb = "reaches" if len(pcs) == 1 else "reach"
            return f"{narrator.names(pcs)} {verb} level {level}"
        case e.Advanced(who, choices):
            return f"{narrator.name(who)} advances: {', '.join(choices)}"
        case e.DamageTaken(source=source):
            hurt = narrator.names(hit.who for hit in narrator.shown(e.DamageTaken) if not hit.spilled)
            return f"Damage to {hurt} from {narrator.name(source)}" if source else f"Damage to {hurt}"
        case e.FeatureUsed(who, feature):
            return f"{narrator.name(who)} uses {feature}"
        case e.Pledged(who, kind, to):
            return pledge(kind, narrator.name(who), narrator.name(to))
        case e.WeaponsSwapped(who, drawn, stowed):
            deeds = (drawn and f"takes up {drawn}", f"stows {listed(stowed)}" if stowed else "")
            return f"{narrator.name(who)} {joined(' and ', *deeds)}"
        case e.PhaseChanged(who):
            return f"{narrator.name(who)} changes phase"
        case e.MoveMade(foes, ready) if foes:
            return f"Spotlight on {narrator.names(foes)}" if ready else f"{narrator.names(foes)} moves"
        case e.MoveMade():
            return "GM move"
        case e.FearSpent(amount, _, lost):
            return f"The GM spends {amount + lost} Fear"
        case e.DiceRolled(purpose, faces, roller):
            roll = f"Fate roll by {narrator.name(roller)}" if roller else "Fate roll"
            return f"{roll}: {faces[0]} on the {purpose.removeprefix('fate ').title()} die"
    return ""


def _of_set_up(lead: e.Event, narrator: Narrator) -> str:
    match lead:
        case e.SceneStarted(tension=tension):
            return f"Scene, {tension} tension" if tension and narrator.lens.gm else "Scene"
        case e.SessionStarted(number) | e.SessionNamed(number):
            return f"Session {number}"
        case e.SessionEnded():
            return f"Session {narrator.step.before.session} ends"
        case e.SceneEnded():
            return "The scene ends"
        case e.FightStarted():
            return "A fight breaks out"
        case e.FightEnded():
            return "The fight ends"
        case e.CreatureAdded():
            return _arrivals(lead, narrator)
        case e.SecrecyChanged(secret=secret):
            changed = [change.who for change in narrator.shown(e.SecrecyChanged)]
            how = "hidden from the players" if secret else "revealed"
            return f"{narrator.names(changed)} {'is' if len(changed) == 1 else 'are'} {how}"
        case e.EncounterPlanned(name, foes):
            return f"Encounter {name}: {plan_in_words(lead)}" if foes else f"Encounter {name} is dropped"
        case e.BlockLearned(name):
            count = len(narrator.shown(e.BlockLearned))
            blocks = name if count == 1 else counted(count, "stat block")
            return f"{blocks} in the library"
        case e.EntryLearned(name):
            count = len(narrator.shown(e.EntryLearned))
            return f"{name if count == 1 else f'{count} entries'} in the library"
        case e.CountdownStarted():
            return _countdown(lead, narrator)
    return ""


def _of_story(lead: e.Event, narrator: Narrator) -> str:
    step, lens = narrator.step, narrator.lens
    if lens.hides_words(step) and not (isinstance(lead, e.NpcMet) and not lead.secret):
        return ""
    match lead:
        case e.Noted():
            return _note(lead, narrator)
        case e.Prepared(verb, name):
            return f"Prepared {'NPC' if verb == 'npc' else verb} {name}".strip()
        case e.LeftUnsorted():
            return "Unsorted"
        case e.NpcMet(who):
            return f"Met {narrator.name(who)}"
        case e.NamesJoined(name, into):
            return f"{name} is {into}"
        case e.ThreadOpened():
            return "Thread"
        case e.ThreadResolved(number):
            thread = step.before.threads_as_players_know().get(str(number))
            if thread and lens.text(thread.text, thread.secret, step.before):
                return f"Resolved “{thread.text}”"
    return ""


def _downtime(narrator: Narrator) -> str:
    moves_by_pc: dict[Id, list[str]] = {}
    for taken in narrator.shown(e.DowntimeTaken):
        moves_by_pc.setdefault(taken.who, []).append(_DOWNTIME_MOVES[taken.move])
    return "; ".join(f"{narrator.name(pc)} {listed(dict.fromkeys(moves))}" for pc, moves in moves_by_pc.items())


def _arrivals(first: e.CreatureAdded, narrator: Narrator) -> str:
    arrivals = [added.who for added in narrator.shown(e.CreatureAdded)]
    alone = len(arrivals) == 1
    if first.kind in (Kind.PC, Kind.COMPANION):
        deed = "joins the party" if alone else "join the party"
    else:
        deed = "enters play" if alone else "enter play"
    return f"{narrator.names(arrivals)} {deed}"


def _countdown(started: e.CountdownStarted, narrator: Narrator) -> str:
    details = []
    if started.kind != CountdownKind.STANDARD:
        details.append(started.kind)
    if started.loop is not None:
        details.append("looping")
    if started.secret and narrator.lens.gm:
        details.append("secret")
    return with_details(f"Countdown {narrator.name(started.countdown)} starts at {started.start}", details)


def _note(note: e.Noted, narrator: Narrator) -> str:
    if note.kind == NoteKind.OBJECTIVE:
        return f"Objective: {note.text}"
    if note.kind == NoteKind.REACTION:
        return f"{narrator.names(note.who) or 'The GM'} reacts"
    if note.kind == NoteKind.WRITEUP:
        return "The recap, as the players get it"
    if note.kind == NoteKind.PLACE:
        return f"Visited {note.text}"
    if note.kind == NoteKind.QUOTE and (note.who or note.text):
        return f"{narrator.names(note.who) or note.text} says"
    text = capital(note.kind)
    if note.who:
        text += f" for {narrator.names(note.who)}"
    tied_to = narrator.step.action.said.on
    if tied_to:
        text += f" on #{tied_to}"
    return text
