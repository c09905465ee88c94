"""What a sheet declares by name: features, cards and tokens."""

from attrs import evolve

from dh_events import events as e
from dh_events.language.names import quoted
from dh_events.language.phrases import Grammar, Phrase, flag, number, one_word, read, targets
from dh_events.language.reader import CREATURES, Reader, Slot
from dh_events.rules import pools, spotlight
from dh_events.rules.draft import Draft
from dh_events.rules.features import using as features
from dh_events.rules.features.using import LOADOUT, VAULT
from dh_events.rules.sheets import TRAITS
from dh_events.state import Creature
from dh_events.verbs.phrases import shared
from dh_events.verbs.resources.conditions import period
from dh_events.verbs.verb import SetUp, Verb, intent

_PERIODS = ("scene", "rest", "long", "session")
_SHEET_NUMBERS = (*TRAITS, "spellcast", "proficiency", "tier", "level")


def _loadout(pc: Creature) -> list[str]:
    cards = [card.name for card in pc.sheet.features or () if card.recall is not None]
    return [name for name in cards if not pc.value(VAULT + name)]


def _check_loadout(draft: Draft, pc: Creature) -> None:
    if len(_loadout(pc)) > LOADOUT:
        hint = f"First: vault {quoted(pc.name)} {quoted(_loadout(pc)[0])}"
        draft.object("full", f"{pc.id} loadout", f"{pc.name}'s loadout already has {LOADOUT} cards.", hint)


@intent("feature")
class DeclareFeature(SetUp):
    """The feature's text is the line's story."""

    who: str
    feature: e.Feature
    vaulted: bool = False
    dropped: bool = False

    def decide(self, draft: Draft) -> None:
        for owner in draft.present([self.who]):
            old = features.feature_of(owner, self.feature.name)
            new = evolve(
                self.feature, name=(old or self.feature).name, text=draft.said.story or (old.text if old else "")
            )
            others = tuple(feature for feature in owner.sheet.features or () if feature is not old)
            draft.emit(
                e.SheetChanged(owner.id, e.Sheet(features=others if self.dropped else (*others, new)), "feature")
            )
            pools.change(draft, owner, VAULT + new.name, self.vaulted - owner.value(VAULT + new.name), "vault")
            if new.recall is not None:
                _check_loadout(draft, owner)


@intent("swap")
class SwapCard(SetUp):
    who: str
    name: str
    vault: bool

    def decide(self, draft: Draft) -> None:
        pc = draft.creature(self.who)
        card = features.feature_of(pc, self.name)
        if card is None or bool(pc.value(VAULT + card.name)) == self.vault:
            message = f"{self.name} is not in {pc.name}'s {'loadout' if self.vault else 'vault'}."
            draft.object("no_card", f"{pc.id} {self.name}", message, forceable=False)
            return
        spotlight.respect_lock(draft, pc)
        pools.change(draft, pc, VAULT + card.name, 1 if self.vault else -1, "vault")
        if not self.vault:
            _check_loadout(draft, pc)
            if card.recall and not draft.table.resting:
                pools.pay(draft, pc, pools.Cost("stress", card.recall), "recall")

    def acts_for(self) -> set[str | None]:
        return {self.who}


@intent("token")
class DeclareToken(SetUp):
    targets: tuple[str, ...]
    token: e.Token

    def decide(self, draft: Draft) -> None:
        for owner in draft.present(self.targets):
            others = tuple(token for token in owner.sheet.tokens or () if token.name != self.token.name)
            draft.emit(e.SheetChanged(owner.id, e.Sheet(tokens=(*others, self.token)), "token"))


def _counted(slot: str) -> Phrase:
    def read_count(line: Reader) -> Slot:
        source = line.accept(*_SHEET_NUMBERS)
        return Slot(slot, {f"{slot}_from": source} if source else {slot: line.number("a number or a trait")})

    return read_count


_FEATURE: dict[str, Phrase] = {
    **one_word("kind", "action", "reaction", "passive"),
    **shared.COST,
    "uses": _counted("uses"),
    "once": flag("uses", {"uses": 1}),
    "per": lambda line: Slot("per", period(line, *_PERIODS)),
    "none": flag("dropped"),
}
_CARD: dict[str, Phrase] = {**_FEATURE, "recall": number("recall", 0, 12), "vault": flag("vaulted")}


def _feature(line: Reader) -> DeclareFeature:
    card = line.words[0].key == "card"
    who = line.subject("pc") if card else line.subject(*CREATURES, "environment")
    name = line.new_name("card" if card else "feature")
    found = read(line, Grammar(_CARD if card else _FEATURE))
    if "uses" in found and "per" not in found:
        line.missing("`per` and scene, rest, long rest or session")
    prices = {cost.track: cost.amount for cost in found.many("costs")}
    if prices.keys() - {"hope", "stress", "fear"} or any(cost.who for cost in found.many("costs")):
        line.fail("wrong_track", "A feature's price is its owner's Hope or Stress, or Fear.", "", found.word("costs"))
    uses = found.get("uses", {"uses": 1} if "per" in found else {})
    recall = found.get("recall", 0) if card else None
    feature = e.Feature(name, found.get("kind", "action"), per=found.get("per"), recall=recall, **prices, **uses)
    return DeclareFeature(who, feature, "vaulted" in found, "dropped" in found)


def _swap(line: Reader) -> SwapCard:
    pc = line.table.creatures[line.subject("pc")]
    cards = [(card.name, card.name) for card in pc.sheet.features or () if card.recall is not None]
    name = line.one_of(cards, f"card of {pc.name}", "Declare it first with `card`.")
    read(line)
    return SwapCard(pc.id, name, line.words[0].key == "vault")


_TOKEN: dict[str, Phrase] = {
    "max": _counted("most"),
    "until": lambda line: Slot("lapse", period(line, *_PERIODS)),
    "into": lambda line: Slot("into", line.keyword("hope", "fear")),
    "rising": flag("rising"),
}


def _die(line: Reader) -> Slot | None:
    return Slot("die", sides) if (sides := shared.maybe_die(line)) else None


def _token(line: Reader) -> DeclareToken:
    owners = targets(*CREATURES, "environment")(line) or line.missing("a name, or `party`")
    name = shared.token_name(line)
    found = read(line, Grammar(_TOKEN, [_die]))
    if "into" in found and "lapse" not in found:
        line.missing("`until` and scene, rest, long rest or session")
    most = found.pop("most", {})
    return DeclareToken(tuple(owners.value), e.Token(name, **found, **most))


FEATURE = Verb(
    "feature",
    _feature,
    "Declares a feature on a sheet, for `use`. Its price and uses are counted, and its text is shown.",
    (
        "feature rune Rally once per session: every PC gets a Rally Die",
        'feature rune "Cold Read" uses knowledge per long rest cost 1 hope',
        "feature knight Riposte reaction cost 1 stress: When the Knight takes damage, it strikes back.",
        "feature rune Ward none  # takes it off the sheet",
    ),
    told=True,
)
CARD = Verb(
    "card",
    _feature,
    "Declares a domain card: a feature that sits in the loadout or the vault.",
    ('card rune "Ember Step" recall 1 once per rest', "card rune Gale recall 2 vault"),
    told=True,
)
VAULT_CARD = Verb("vault", _swap, "Moves a card to the vault.", ("vault rune spark",))
RECALL = Verb(
    "recall",
    _swap,
    "Brings a card into the loadout: free in a rest or level-up, else for its Stress.",
    ("recall rune frost",),
)
TOKEN = Verb(
    "token",
    _token,
    "Says how a token or class die behaves. Hold it with `gain`; spend it with `plus`, `extra`, `cost` or `spend`.",
    (
        "token party rally d6 until session",
        "token tabby slayer d6 max proficiency until session into hope  # a roll's `bank slayer` takes one",
        "token tabby unstoppable max 4 rising until scene  # adds to damage, and grows with each wound dealt",
    ),
)
