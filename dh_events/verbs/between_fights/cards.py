"""`vault` and `recall`: moving domain cards between the loadout and the vault."""

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, Track
from dh_events.grammar import names
from dh_events.grammar.phrases import read
from dh_events.grammar.reader import Reader
from dh_events.rules import pools, spotlight
from dh_events.rules.draft import Draft
from dh_events.rules.features.feature_uses import cards_of, check_loadout, feature_of
from dh_events.state.tracks import VAULT
from dh_events.verbs.verb import Choosers, SetUp, Verb, intent


@intent("swap")
class SwapCard(SetUp):
    """A card goes to the `vault`, or comes back from it."""

    who: Id
    name: str
    vault: bool

    def decide(self, draft: Draft) -> None:
        """Moves the card. Recalling one outside a rest costs its Stress."""
        pc = draft.creature(self.who)
        card = feature_of(pc, self.name)
        if card is None or bool(pc.value(VAULT + card.name)) == self.vault:
            message = f"{self.name} is not in {pc.name}'s {'loadout' if self.vault else 'vault'}."
            draft.object("no_card", f"{pc.id} {self.name}", message, forceable=False)
            return
        spotlight.respect_lock(draft, pc)
        pools.change(draft, pc, VAULT + card.name, amount=1 if self.vault else -1, cause="vault")
        if not self.vault:
            check_loadout(draft, pc)
            if card.recall and not draft.table.resting:
                pools.pay(draft, pc, pools.Cost(Track.STRESS, card.recall), cause="recall")

    def acts_for(self) -> Choosers:
        """The card's owner."""
        return {self.who}


def _read_swap(reader: Reader) -> SwapCard:
    pc = reader.table.creatures[reader.subject(Kind.PC)]
    cards = names.themselves(card.name for card in cards_of(pc))
    name = reader.one_of(cards, f"card of {pc.name}", "Declare it first with `card`.")
    read(reader)
    return SwapCard(pc.id, name, vault=reader.verb == "vault")


VAULT_CARD = Verb("vault", _read_swap, "Moves a card to the vault.", ("vault rune spark",))
RECALL = Verb(
    "recall",
    _read_swap,
    "Brings a card into the loadout: free in a rest or level-up, else for its Stress.",
    ("recall rune frost",),
)
