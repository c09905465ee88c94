"""One clause while it is running: who it touches, what has come of its rolls, and what its amounts come to."""

from attrs import Factory, define

from dh_events.events import DiceRolled, Feature, FeatureApplied, FeatureUsed, FollowedUp
from dh_events.events.effects import Clause, Does, Effect, Gate, Trigger, Whom
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, EntryKind, FollowUpKind, Kind, Track
from dh_events.remedies import Fix, Remedy
from dh_events.rules import pools
from dh_events.rules.draft import Draft, Part
from dh_events.rules.effects.use import Use
from dh_events.rules.features import feature_uses
from dh_events.rules.origins import entry_called
from dh_events.rules.sheets import Formula, formula, number_of
from dh_events.state import MARKED, Creature
from dh_events.state.tracks import TOKEN


@define
class Run:
    """`others` are the line's targets, or those on the other side of the trigger, whose hit marked `hp`.

    `opened` has each gate that is open, with those who went through it. `last` is the latest amount worked out.
    """

    draft: Draft
    owner: Creature
    feature: Feature
    clause: Clause
    use: Use
    others: list[Creature]
    hp: int = 0
    opened: dict[str, list[Creature]] = Factory(dict)
    faces: list[int] = Factory(lambda self: list(self.use.damage.dice), takes_self=True)
    part: Part = Factory(lambda self: self.draft.part, takes_self=True)
    last: int = 0

    @property
    def is_secret(self) -> bool:
        """Whether the players may know nothing of the feature, nor of what it starts or summons."""
        is_said_so = self.part.said.secret and self.owner.kind is not Kind.PC and self._is_chosen_by(self.part)
        return self.owner.secret or self.feature.secret or is_said_so

    def _is_chosen_by(self, part: Part) -> bool:
        return getattr(part.intent, "use", None) == self.use

    @property
    def origin(self) -> Id | None:
        """Its owner, if what it makes is to be revealed when they are."""
        return self.owner.id if self.owner.secret else None

    def effects(self, *kinds: str) -> list[Effect]:
        """Its effects, or those of some kinds, less the options that were not chosen."""
        chosen = [effect for effect in self.clause.effects if effect.option in ("", self.use.option)]
        return [effect for effect in chosen if not kinds or effect.does in kinds]

    def is_open(self, effect: Effect) -> bool:
        """Whether an effect's gate lets it happen."""
        return effect.gate == Gate.ALWAYS or effect.gate in self.opened

    def through(self, effect: Effect) -> list[Creature]:
        """Those who went through an effect's gate."""
        return self.others if effect.gate == Gate.ALWAYS else self.opened.get(effect.gate, [])

    def touched(self, effect: Effect) -> list[Creature]:
        """Those whom an effect touches. Anybody who is gone is past that."""
        chosen = self.draft.present(self.use.targets)
        allies = [ally for ally in self.draft.table.party if ally is not self.owner]
        match effect.whom:
            case Whom.SELF:
                touched = chosen if chosen and self._is_bestowed else [self.owner]
            case Whom.CHOSEN if effect.gate not in (Gate.FAILED, Gate.SAVED, Gate.WOUNDED, Gate.UNABLE):
                touched = chosen
            case Whom.ALLIES:
                touched = chosen or allies
            case Whom.PARTY:
                touched = [self.owner, *(ally for ally in chosen or allies if ally is not self.owner)]
            case _:
                touched = self.through(effect)
        return [creature for creature in touched if not creature.gone and self.is_open(effect)]

    @property
    def _is_bestowed(self) -> bool:
        """Whether targets can only mean that what it does for its owner is for them, as with a potion."""
        is_aimed = any(
            one.whom != Whom.SELF
            or one.does in (Does.ATTACK, Does.SPREAD)
            or (one.does == Does.ROLL and not one.amount)
            for one in self.clause.effects
        )
        return self.part is self.draft.own and self.owner.kind is Kind.PC and not is_aimed

    def times(self, effect: Effect) -> int:
        """The count that an effect's amount is multiplied by."""
        match effect.times:
            case "spent":
                return 1 if self.use.spent is None else self.use.spent
            case "each":
                return len(self.through(effect))
            case "wounds":
                return self.hp
            case "last":
                return self.last
            case "stated":
                return self.use.spent or 0
            case "card":
                card = entry_called(self.draft.table, EntryKind.CARD, self.use.card)
                return self.use.spent or (card.sheet.level if card else None) or 1
            case "tokens":
                return self.owner.value(TOKEN + self.feature.name.casefold())
            case "pcs":
                return len(self.draft.table.party)
        count = count_of(self.owner, effect.times)
        if count is None:
            self.draft.needs(self.owner, effect.times.title(), effect.times.removeprefix("half "))
        return max(count or 0, 1 if ("least", 1) in effect.modifiers else 0)

    def dice(self, effect: Effect) -> Formula:
        """An effect's amount as dice, with its count worked in."""
        text = self.owner.sheet.damage if effect.amount == "weapon" else effect.amount
        dice = formula(text or "1", self.owner if self.owner.kind is Kind.PC else None)
        times = self.times(effect)
        return Formula(tuple(group * times for group in dice.groups), dice.flat * times)

    def thrown(self, effect: Effect) -> tuple[int, ...] | None:
        """The faces of an effect's dice: stated, or else thrown. None if a correction has only now called for them."""
        draft, dice = self.draft, self.dice(effect)
        if not dice.dice:
            return ()
        faces: tuple[int, ...] | None = tuple(self.faces[: len(dice.dice)])
        del self.faces[: len(dice.dice)]
        is_their_sum = len(faces or ()) == 1 and len(dice.dice) <= sum(faces or ()) <= sum(dice.sides)
        if faces and not dice.fits(faces) and not (is_their_sum and effect.does not in (Does.CHANCE, Does.GAIN)):
            message = f"The faces {','.join(map(str, faces))} do not fit {dice}."
            draft.object("wrong_dice", self.feature.name, message, Remedy(Fix.GIVE_DAMAGE_FACES), forceable=False)
        purpose = f"{self.feature.name} {effect.does} {effect.what} {effect.gate}".strip()
        # The line that first calls for them may be any follow-up, such as the reaction that fails.
        for part in (draft.own, *draft.follow_ups):
            faces = faces or draft.dice(purpose, dice.sides, throw=False, part=part)
        for part in (draft.own, *draft.follow_ups):
            faces = faces or draft.dice(purpose, dice.sides, throw=True, part=part)
        if faces:
            draft.emit(DiceRolled(self.feature.name, faces, self.owner.id))
        else:
            draft.doubt(f"{self.feature.name} now calls for {dice}, which is left to you.")
        return faces or None

    def amount(self, effect: Effect) -> int:
        """What an effect's amount comes to."""
        faces = self.thrown(effect)
        faces = (max(faces),) if faces and ("highest", 1) in effect.modifiers else faces
        self.last = 0 if faces is None else max(self.dice(effect).total(faces), 0)
        return self.last

    def begin(self, *, is_chosen: bool) -> None:
        """Names the feature, counts its use, and pays what is due before any roll."""
        draft, owner, feature = self.draft, self.owner, self.feature
        draft.applied.add((owner.id, feature.name, self.use.clause))
        if is_chosen and self.part is not draft.own:
            draft.emit(FollowedUp(self.part.number, FollowUpKind.FEATURE, owner.id, self.use.clause))
        if is_chosen:
            draft.attack_words.add(f"feature:{feature.name}")
        feature_uses.check_at_hand(draft, owner, feature)
        rolls = self.clause.has(Does.ROLL) or (self.clause.has(Does.ATTACK) and bool(self.others))
        used = FeatureUsed(owner.id, feature.name, rolls, secret=self.is_secret and not owner.secret)
        draft.emit(used if is_chosen else FeatureApplied(owner.id, feature.name))
        if not self.clause.on_success:
            self.count_use()
        # A price that the file gave apart from the text is due as well.
        in_its_text = {
            effect.what
            for clause in feature.clauses
            for effect in clause.effects
            if effect.does in (Does.PAY, Does.MARK, Does.LOSE)
        }
        apart = tuple(cost for cost in feature_uses.price_of(feature) if cost.track not in in_its_text)
        costs = self.use.costs or (apart if is_chosen and self.use.clause == 0 else ())
        pools.pay_all(draft, owner, costs, cause=Cause.FEATURE)
        self.pay(Gate.ALWAYS)
        for index, clause in enumerate(feature.clauses if is_chosen and self.clause.trigger != Trigger.TOLD else ()):
            if clause.trigger == Trigger.TOLD and clause.needs:
                when = clause.needs.replace("SELF's", "your") if owner.kind is Kind.PC else clause.needs
                when = when.replace("SELF", "you" if owner.kind is Kind.PC else owner.name).rstrip(", ")
                draft.tell(
                    f"{feature.name} has more, for when this holds: {when}.",
                    Remedy(Fix.USE_PART, owner.name, f'"{feature.name}" part {index + 1}'),
                )
        if is_chosen and feature.unread:
            draft.tell(f"Left to you, of {feature.name}: {' '.join(feature.unread)}")

    def count_use(self) -> None:
        """Counts this against the clause's limit."""
        draft, owner, feature = self.draft, self.owner, self.feature
        if self.use.clause == 0 and feature.per:
            feature_uses.count_use(draft, owner, feature)
        elif self.clause.uses:
            track = feature_uses.uses_track(feature, self.use.clause)
            if owner.value(track) >= self.clause.uses:
                message = f"{owner.name} has no uses of {feature.name} left this {self.clause.per}."
                draft.object("used_up", f"{owner.id} {feature.name}", message)
            pools.change(draft, owner, track, amount=1, cause=Cause.FEATURE)

    def pay(self, gate: str) -> None:
        """Pays the prices that are due at this gate."""
        for effect in self.effects(Does.PAY):
            if effect.gate == gate and not self.use.costs:
                pools.pay(self.draft, self.owner, pools.Cost(effect.what, self.amount(effect)), cause=Cause.FEATURE)


def count_of(creature: Creature, name: str) -> int | None:
    """A count that a sheet gives, or None if it lacks it."""
    if name.startswith("half "):
        whole = count_of(creature, name.removeprefix("half "))
        return None if whole is None else (whole + 1) // 2
    match name:
        case "":
            return 1
        case "marked":
            return creature.value(Track.HP)
        case "score":
            return creature.slots(Track.ARMOR)
        case "free armor" | "free stress":
            track = name.removeprefix("free ")
            return (creature.slots(track) or 0) - creature.value(track)
        case _ if " or " in name:
            return max(
                (count for trait in name.split(" or ") if (count := number_of(creature, trait)) is not None),
                default=None,
            )
        case _:
            return number_of(creature, name)


def is_within_reach(draft: Draft, owner: Creature, feature: Feature, index: int) -> bool:
    """Whether a clause has a use left, and a price that its owner could pay."""
    clause = feature.clauses[index]
    if feature_uses.in_vault(owner, feature) or (
        clause.uses and owner.value(feature_uses.uses_track(feature, index)) >= clause.uses
    ):
        return False
    for effect in clause.effects:
        if effect.does == Does.PAY and effect.gate == Gate.ALWAYS and not effect.option:
            held = draft.table.fear if effect.what == Track.FEAR else owner.value(effect.what)
            if effect.what in MARKED:
                held = (owner.slots(effect.what) or 0) - held
            if held < formula(effect.amount or "1").flat:
                return False
    return True
