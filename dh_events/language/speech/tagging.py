"""Tags each word of a sentence with what it may stand for, against the names at the table."""

from collections.abc import Sequence

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language.groups import standing
from dh_events.language.names import quoted
from dh_events.language.speech.cast import Cast, Named, phrase_of
from dh_events.language.speech.items import Item
from dh_events.language.speech.lexicon import LONGEST_PHRASE, PHRASES, Phrase
from dh_events.language.speech.tokens import Shape, Token, tokens_of
from dh_events.language.spelling import KEYWORDS, typed

TRACKS = ("hope", "fear", "hp", "stress", "armor", "scar", "handfuls", "bags", "chests", "coins", "gold")

_ROLES = {Shape.NUMBER: "N", Shape.SIGNED: "SIGNED", Shape.FACES: "FACES", Shape.DICE: "DICE", Shape.ODD: "VAGUE"}
_PRONOUNS = ("she", "he", "her", "him", "they", "them", "it", "you", "i", "me")
_THE_PARTY = (
    "everyone, everybody, we, us, party, players, pcs, group, heroes, team, you all, y all, all of you, you guys"
)
_EVERY_PC = "each pc, every pc, each player, every player, all of us, every 1, each character, all characters"
_EVERY_PC += ", everyone in the party, each of them, each of you, each of us, all the party, the lot of you"
_PARTY = {tuple(words.split()) for words in f"{_THE_PARTY}, {_EVERY_PC}".split(", ")}
_FOES: set[Phrase] = {(word,) for word in ("foes", "enemies", "adversaries", "monsters")}
_FOES |= {(each, word) for each in ("each", "every") for word in ("foe", "enemy", "adversary")}
# `I'll take that Fear` is doing it, where `Vey will` is only foreseeing it.
_DOING_IT = ("'ll", "will", "going to", "gonna")
_SOUNDS_LIKE = {"to": "2", "too": "2", "for": "4", "won": "1", "ate": "8"}
_POSSESSIVE = PHRASES[("'s",)] | {"'s"}
_SEVERITIES = ("minor", "major", "severe")
_SIDES = {"h": "hope", "wh": "hope", "f": "fear", "wf": "fear"}


def items_of(text: str, cast: Cast) -> list[Item]:
    """The sentence's words, tagged. A list of names is one item."""
    tokens = tokens_of(text)
    keys = [token.key for token in tokens]
    items: list[Item] = []
    at = 0
    while at < len(tokens):
        length, named = _longest_at(tokens, keys, at, cast, items[-1] if items else None)
        key = " ".join(keys[at : at + length])
        owner = cast.names.get((key.removesuffix("s"),)) if "STORY" in named.tags else None
        if owner and owner.strong and owner.ids[0] in standing(cast.table.party):
            # `tams turn`
            start, end = tokens[at].start, tokens[at].end
            items += [Item(owner.tags, key[:-1], start, end - 1, owner.ids), Item(_POSSESSIVE, "'s", end - 1, end)]
            at += 1
            continue
        is_spelt = tokens[at].shape in (Shape.WORD, Shape.MARK) and not named.strong
        tags = named.tags | {key} if is_spelt else named.tags
        if not named.strong and not tags.isdisjoint(TRACKS):
            tags |= {"TRACK"}
        items.append(Item(tags, key, tokens[at].start, tokens[at + length - 1].end, named.ids, named.name))
        at += length
    return _with_lists(_with_groups(_in_context(items), cast), cast)


def _longest_at(tokens: list[Token], keys: list[str], at: int, cast: Cast, before: Item | None) -> tuple[int, Named]:
    """How many tokens make the next item, and what it stands for. A name beats a word of the same length."""
    token = tokens[at]
    if token.shape is Shape.NAME:
        phrase = phrase_of(token.key)
        named = cast.names.get(phrase) or (cast.part(phrase) if len(phrase) == 1 else None)
        return 1, Named(named.tags | {"TEXT"}, named.ids, named.name, strong=True) if named else Named(
            frozenset({"TEXT"})
        )
    for length in range(min(max(LONGEST_PHRASE, cast.longest), len(keys) - at), 0, -1):
        phrase = tuple(keys[at : at + length])
        named = _meaning(phrase, cast, before)
        hides_a_name = length > 1 and not (named and named.ids) and _starts_with_a_name(phrase, cast)
        if named and not hides_a_name:
            return length, named
        if length == 2 and _is_short_for_numbered(tokens[at], tokens[at + 1]):
            named = cast.numbered(token.key, keys[at + 1].lstrip("-"))
            if named:
                return 2, named
    if token.shape in _ROLES:
        return 1, Named(frozenset({_ROLES[token.shape]}))
    return 1, cast.part((token.key,)) or Named(frozenset({"STORY"}))


def _starts_with_a_name(phrase: Phrase, cast: Cast) -> bool:
    named = cast.names.get(phrase[:1])
    return bool(named and named.strong and phrase[0] not in KEYWORDS and phrase not in cast.names)


def _is_short_for_numbered(word: Token, number: Token) -> bool:
    if word.shape is not Shape.WORD or not number.key.lstrip("-").isdecimal():
        return False
    if word.end == number.start:
        return word.key not in ("h", "f", "x", "v", "w") and ((word.key,) not in PHRASES or word.key == "a")
    return len(word.key) >= 3 and (word.key,) not in PHRASES and number.shape is Shape.NUMBER


def _meaning(phrase: Phrase, cast: Cast, before: Item | None) -> Named | None:
    named, words = cast.names.get(phrase), PHRASES.get(phrase, frozenset())
    if named and named.strong:
        is_keyword = phrase[0] in KEYWORDS and words and before and before.is_("N", "SIGNED", "with", "a", "more")
        return Named(words) if is_keyword else named
    if named:
        return named._replace(tags=named.tags | words)
    if phrase in _PARTY:
        return Named(words | {"WHO", "PLURAL", "PARTY"}, standing(cast.table.party))
    if phrase in _FOES:
        return Named(words | {"WHO", "PLURAL"}, standing(cast.table.of_kind(Kind.FOE)))
    if len(phrase) == 1 and phrase[0] in _PRONOUNS:
        return Named(words | {"WHO", "PRONOUN"})
    return Named(words) if words else None


def _in_context(items: list[Item]) -> list[Item]:
    """Settles the words whose neighbours say what they are."""
    nothing = Item(frozenset(), "", 0, 0)
    settled: list[Item] = []
    for item, after in zip(items, [*items[1:], nothing], strict=False):
        before = settled[-1] if settled else nothing
        tags, key, ids = item.tags, item.key, item.ids
        if key in _SIDES and "STORY" in tags and (before.is_("N", "with", "succeed", "fail") or after.is_("N")):
            tags = frozenset({_SIDES[key], "GAME"})
        elif (key in _DOING_IT and any(earlier.is_("i", "we") for earlier in settled[-2:])) or (
            key == "'ll" and before.is_("she", "he") and any(word.is_("armor") for word in items)
        ):
            tags = frozenset({"GLUE", "SMALL"})
        elif key in _SOUNDS_LIKE and after.is_("TRACK", "damage") and _takes_a_number(before, key):
            tags, key = frozenset({"N"}), _SOUNDS_LIKE[key]
        elif key == "her" and after.is_("TRACK", "STORY", "EXP", "FEATURE", "TRAIT", "EVERYDAY", "own", "CONDITION"):
            tags = tags if after.is_("CONDITION") else tags - {"WHO", "PRONOUN"}
        elif key in ("wound", "wounds") and before.is_("N", "a") and "wounds" in tags:
            tags = frozenset({"hp", "TRACK", "GAME"})
        elif (
            key == "1" and before.is_("that", "last") and not after.is_("TRACK", "damage") and item.end - item.start > 1
        ):
            tags = frozenset({"GLUE", "SMALL"})  # `that one`
        elif key == "-" and after.is_("CONDITION") and item.end == after.start:
            tags = frozenset({"remove", "GAME"})
        elif key == "player" and before.is_("'s"):
            tags = frozenset({"GLUE", "SMALL"})
        elif key in _SEVERITIES and after.is_("damage") and before.is_("take", "deal", "for"):
            tags = frozenset({"SEVERITY", "GAME"})
        elif key == "who" and before.is_(",") and len(settled) > 1 and settled[-2].is_("WHO") and after.is_("VERB"):
            tags, ids = frozenset({"who", "WHO", "PRONOUN"}), settled[-2].ids
        elif key == "who" and before.is_("WHO"):
            tags = frozenset({"who", "GLUE", "SMALL"})
        elif key == "dam" and (before.is_("N") or after.is_("N")) and "STORY" in tags:
            tags = frozenset({"damage", "GAME"})
        elif key == "couple" and before.is_("a"):
            tags, key = frozenset({"N"}), "2"
        settled.append(item._replace(tags=tags, key=key, ids=ids) if tags is not item.tags else item)
    return settled


def _takes_a_number(verb: Item, sound: str) -> bool:
    """Dictation writes `marks to stress`. But `takes for damage` is 4, where `hits for damage` is not."""
    return verb.is_("mark", "clear", "gain", "spend", "lose", "take", "deal", "heal") or (
        verb.is_("for") and sound != "for"
    )


def _with_groups(items: list[Item], cast: Cast) -> list[Item]:
    """Folds into one item `all the bandits`, `bandits 1 and 2` and `everyone but Vey`."""
    folded: list[Item] = []
    at = 0
    while at < len(items):
        item = items[at]
        at += 1
        if item.is_("WHO") and not item.is_("PRONOUN"):
            item, at = _with_numbers(item, items, at, cast)
        if item.is_("PLURAL"):
            item = _with_quantifier(item, folded)._replace(group=_group_of(item))
            item, at = _with_exceptions(item, items, at, cast)
        folded.append(item)
    return folded


def _group_of(plural: Item) -> str:
    return "party" if plural.is_("PARTY") else f"every {quoted(plural.name.casefold() or 'foe')}"


def _spelt(ids: Sequence[Id], cast: Cast) -> list[str]:
    return [typed(cast.table.name_of(id) or id) for id in ids]


def _with_numbers(item: Item, items: list[Item], at: int, cast: Cast) -> tuple[Item, int]:
    if not item.name or item.is_("WHICH") or (not item.is_("PLURAL") and not item.key[-1].isdigit()):
        return item, at
    ids: list[Id] = [] if item.is_("PLURAL") else list(item.ids)
    found = (item, at)
    while at < len(items):
        joiners = 0
        while at + joiners < len(items) and items[at + joiners].key in (",", "and", "&"):
            joiners += 1
        number, *after = items[at + joiners : at + joiners + 2] or [item]
        member = cast.names.get((*phrase_of(item.name), number.key)) if number.is_("N") else None
        is_an_amount = any(word.is_("TRACK", "damage", "mag", "phy", "direct", "with") for word in after)
        if member is None or is_an_amount or (ids and not joiners and not item.is_("PLURAL")):
            break
        ids += member.ids
        is_closed = any(word.key != "," for word in items[at : at + joiners])
        at += joiners + 1
        if is_closed:
            found = (Item(frozenset({"WHO"}), item.key, item.start, number.end, tuple(dict.fromkeys(ids))), at)
    return found


def _with_quantifier(item: Item, before: list[Item]) -> Item:
    """Takes `all three of the` off the end of what came before. A count that is wrong is left, and so never read."""
    length = 0
    for distance, word in enumerate(reversed(before[-5:]), start=1):
        is_right_count = (word.is_("N") and word.number == len(item.ids)) or (word.is_("both") and len(item.ids) == 2)
        if word.is_("both") and not is_right_count:
            return item._replace(tags=item.tags | {"WHICH"})
        if word.is_("all", "both", "each", "remaining", "entire") or (word.is_("the") and distance > 1):
            length = distance
        elif not (is_right_count or word.is_("the", "of", "whole")):
            break
    if not length:
        return item
    start = before[-length].start
    del before[-length:]
    return item._replace(start=start)


def _with_exceptions(item: Item, items: list[Item], at: int, cast: Cast) -> tuple[Item, int]:
    if at >= len(items) or not items[at].is_("but", "except"):
        return item, at
    for index in range(at + 1, len(items)):
        word = items[index]
        if word.is_("WHO") and not word.is_("WHICH", "PRONOUN") and set(word.ids) <= set(item.ids):
            others = tuple(id for id in item.ids if id not in word.ids)
            group = " but ".join([item.group, *_spelt(word.ids, cast)])
            item, at = Item(frozenset({"WHO"}), item.key, item.start, word.end, others, group=group), index + 1
        elif not word.is_("for", "and", "the"):
            break
    return item, at


def _with_lists(items: list[Item], cast: Cast) -> list[Item]:
    """Joins `Vey, Rune and Tam`. In `hits Vey and Rune marks armor` Rune starts a new clause, and so stays apart."""
    joined: list[Item] = []
    at = 0
    while at < len(items):
        names, stop = _list_at(items, at, cast)
        after = next((item for item in items[stop:] if not item.is_("each", "also", "all")), None)
        opens_a_clause = not any(item.is_("VERB", "to", "on", "at", "vs") for item in _clause_before(joined))
        if len(names) > 1 and not opens_a_clause and after and _is_finite_verb(after):
            # With three names, there is no telling where the first clause ends.
            doubt = {"VAGUE"} if len(names) > 2 else set()
            joined += [item._replace(tags=item.tags | doubt) for item in items[at:stop]]
        elif len(names) > 1:
            ids = tuple(dict.fromkeys(id for name in names for id in name.ids))
            words = " ".join(name.group or " ".join(_spelt(name.ids, cast)) for name in names)
            joined.append(Item(frozenset({"WHO"}), names[0].key, names[0].start, names[-1].end, ids, group=words))
        else:
            joined.append(items[at])
        at = stop
    return joined


def _is_finite_verb(item: Item) -> bool:
    return item.is_("VERB", "is", "has") and not item.key.endswith("ing")


def _clause_before(items: Sequence[Item]) -> Sequence[Item]:
    breaks = [at for at, item in enumerate(items) if item.is_(",", "and", "then")]
    return items[breaks[-1] :] if breaks else items


def _list_at(items: list[Item], at: int, cast: Cast) -> tuple[list[Item], int]:
    """The names of a list that starts here, and where it stops. Friend and foe share one only across `and`."""
    names, stop = [items[at]], at + 1
    if not _can_be_listed(items[at]):
        return names, stop
    for index in range(at + 1, len(items)):
        item, between = items[index], items[stop:index]
        if _can_be_listed(item):
            kinds = {cast.table.creatures[name.ids[0]].kind is Kind.FOE for name in (names[-1], item)}
            is_mixed = len(kinds) > 1 and not any(word.is_("and") for word in between)
            is_repeat = any(set(item.ids) & set(name.ids) for name in names)
            is_owner = index + 1 < len(items) and items[index + 1].is_("'s")
            if is_mixed or is_repeat or is_owner:
                break
            names.append(item)
            stop = index + 1
        elif not (item.key in (",", "/") or item.is_("and", "the")):
            break
    return names, stop


def _can_be_listed(item: Item) -> bool:
    return item.is_("WHO") and bool(item.ids) and not item.is_("WHICH", "PRONOUN")
