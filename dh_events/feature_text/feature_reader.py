"""Gathers a feature's sentences into clauses."""

import re

from attrs import Factory, define, evolve

from dh_events import limits
from dh_events.events import Feature
from dh_events.events.effects import ON_A_HIT, Clause, Does, Effect, Gate, Trigger, Whom
from dh_events.events.vocabulary import FeatureKind
from dh_events.feature_text import body, clause_checks, heads, idioms, remarks
from dh_events.feature_text.drafts import ClauseDraft, LacksItsRoll, Opening, stands_alone
from dh_events.feature_text.grammar import CONDITION
from dh_events.feature_text.heads import Head
from dh_events.feature_text.phrases import Unread
from dh_events.feature_text.sentences import Sentence, changes_a_number, sentences_of

# The engine has always applied these, from numbers on the stat block.
_BUILT_IN = re.compile(r"(?:minion|horde|relentless|momentum|slow|group attack)\b(?: ?\(.*)?$", re.IGNORECASE)
_TRAILING_TRIGGER = re.compile(r" ((?:when|whenever|every time|each time|if|while) [^,]*)$", re.IGNORECASE)
_INNER_TRIGGER = re.compile(r"(?i)(?P<price>(?:\w+ can )?(?:Spend|Mark) \w+ \w+) (?P<head>when .*?)(?P<rest> to .*)")
_NO_TRIGGER = re.compile(r" until |when they land|is cast|this environment|instead$")
# The price in such a sentence is not that of the part which runs.
_DEARER_FORM = re.compile(r"(?:Spend|Mark) .* instead\.?")
_PRICE_FIRST = re.compile(r"(?:Spend|Mark) ")
_AN_ORDER = re.compile(
    r"^(?:mark|spend|make|choose|clear|summon|deal)\b|\b(?:and|then) (?:mark|spend|make) ", re.IGNORECASE
)
_OTHERS = re.compile(
    r"\b(?:targets?|PCs?|creatures?|all(?:y|ies)|characters?|attacker|adversar\w+|party)\b", re.IGNORECASE
)
# The table counts this into the roll that it announces, so the sentences after it still hold.
_ONLY_AN_EDGE = re.compile(r"[^\d]*advantage on (?:this|these|the)(?: reaction)? rolls?")
_OPTIONS = re.compile(
    r"\b(?:choose (?:to either|one)|one (?:benefit )?(?:of|from) the following)\b[^:]*:$", re.IGNORECASE
)


def is_built_in(feature: Feature) -> bool:
    """Whether a feature's work is done by a number on its stat block."""
    return bool(_BUILT_IN.match(feature.name))


def understood(feature: Feature, owner: str, *, is_pc: bool, text: str | None = None, is_used: bool = False) -> Feature:
    """The feature, with the clauses that its text gives. `text` is that text with its lines still apart.

    One that `is_used` has a price or a limit of its own, so nothing in it simply always holds.
    """
    if is_built_in(feature):
        return feature
    text = _with_countdown_in_place((text or feature.text)[: limits.FEATURE_TEXT])
    reading = _Reading(feature, owner, is_pc, is_used, text)
    sentences = list(sentences_of(text, owner, is_pc=is_pc))
    for sentence in sentences:
        reading.take(sentence)
    clauses = []
    for draft in reading.drafts:
        try:
            clauses += clause_checks.settled(draft.clause(), feature, is_before=draft.head.is_before, is_pc=is_pc)
        except Unread:
            reading.unread += draft.sentences
    lasts = body.ends_in(sentences[0].words) if sentences else ()
    clauses = clause_checks.together([*clauses, *reading.idioms], feature, lasts)
    order = {sentence.text: at for at, sentence in enumerate(sentences)}
    unread = sorted(set(reading.unread), key=lambda said: order.get(said, 0))
    if is_pc and clauses and not is_used and any(_DEARER_FORM.fullmatch(sentence) for sentence in unread):
        feature = evolve(feature, hope=0, stress=0)
    return evolve(feature, clauses=tuple(clauses), unread=tuple(unread))


def _with_countdown_in_place(text: str) -> str:
    """A feature may be headed with its countdown, which a later sentence says to activate."""
    heading = re.match(r"[\s*_]*((?:[\w-]+ )?Countdown \([^)]*\))[*_]*\.?[*_]*\s*", text)
    if heading is None:
        return text
    rest, placed = re.subn(
        r"(?i)\bactivate\b(?: the countdown)?", f"activate a {heading[1]}", text[heading.end() :], count=1
    )
    return rest if placed else text


@define
class _Reading:
    feature: Feature
    owner: str
    is_pc: bool
    is_used: bool
    text: str
    drafts: list[ClauseDraft] = Factory(list)
    unread: list[str] = Factory(list)
    idioms: list[Clause] = Factory(list)
    # What the bullets that follow are: the opening that they share, and whether they are options.
    list_opening: Opening | None = None
    options: int | None = None
    # What the sentence before said would end its effect.
    lasts: tuple[str, ...] = ()

    def take(self, sentence: Sentence) -> None:
        """Reads one sentence into the latest clause, or a new one."""
        if not sentence.is_bullet and sentence.opens_paragraph:
            self.list_opening, self.options = None, None
        if remarks.apply(sentence.words, [draft.effects for draft in self.drafts]):
            return
        whole = idioms.clauses_of(sentence.words)
        self.idioms += whole
        if whole:
            return
        opening = self._opening(sentence.words)
        try:
            self._take_somehow(sentence, opening)
            self.lasts = body.ends_in(sentence.words)
        except Unread:
            self.unread.append(sentence.text)
            if _ONLY_AN_EDGE.fullmatch(sentence.words):
                return
            if self.drafts and not opening.head and not opening.during:
                self.drafts[-1].is_closed = True
            elif not opening.during:
                self.drafts.append(ClauseDraft(opening.head or Head(Trigger.USE), is_closed=True))

    def _take_somehow(self, sentence: Sentence, opening: Opening) -> None:
        """What hangs on something that the engine cannot see is a part of its own, used when the table says."""
        try:
            self._take(sentence, opening)
        except (body.Evadable, LacksItsRoll):
            told = Head(Trigger.TOLD, needs=sentence.words)
            words = re.sub(r",? or (?:take|accept) the \w+$|in addition to .*", "", opening.words)
            self._take(sentence, Opening(words, told, opening.limit, is_subject=opening.is_subject))

    def _opening(self, words: str) -> Opening:
        opening = Opening(words)
        while True:
            words = opening.words
            outcome = next((outcome for outcome in heads.OUTCOMES if outcome[0].match(words)), None)
            if match := heads.FILLER.match(words):
                opening = opening._replace(words=words[match.end() :])
            elif match := heads.LIMIT.match(words):
                gate = Gate.SUCCESS if match["on_success"] else opening.gate
                opening = opening._replace(words=words[match.end() :], limit=match, gate=gate)
            elif outcome:
                said, opens, is_subject = outcome
                return opening._replace(words=said.sub("", words, count=1), gate=opens, is_subject=is_subject)
            elif match := heads.RESULT.match(words):
                opening = opening._replace(words=words[match.end() :], result=match)
            elif (match := heads.WHILE.match(words)) and self._is_under(match["name"].casefold(), words[match.end() :]):
                opening = opening._replace(words=words[match.end() :], during=match["name"].casefold())
            elif not opening.head and (taken := heads.take_trigger(words)):
                opening = opening._replace(head=taken[0], words=taken[1])
            else:
                return opening

    def _is_under(self, condition: str, rest: str) -> bool:
        """Whether this feature gives a condition. `While Rooted` shows that the sentence before it did."""
        latest = self.drafts[-1] if self.drafts else None
        is_its_own = condition not in ("hidden", "vulnerable", "restrained") and changes_a_number(rest)
        if latest and is_its_own and latest.head.trigger == Trigger.USE and not self._given(condition):
            whom = Whom.SELF if rest.startswith("SELF") else Whom.OTHER
            until = self.lasts or ("cleared",)
            latest.effects.append(Effect(Does.CONDITION, condition, whom=whom, gate=latest.gate, until=until))
        return self._given(condition) is not None

    def _given(self, condition: str) -> tuple[ClauseDraft, int] | None:
        """Where this feature gives a condition."""
        for draft in self.drafts:
            for at, effect in enumerate(draft.effects):
                if effect.does == Does.CONDITION and effect.what == condition:
                    return draft, at
        return None

    def _take(self, sentence: Sentence, opening: Opening) -> None:
        opening, option = self._in_its_list(sentence, opening)
        words = opening.words
        if words.endswith(":"):
            words = self._open_list(opening)
            if self.options is None and not changes_a_number(words):
                return
        opening = self._with_its_head(sentence, opening._replace(words=words))
        if opening.during and not opening.head:
            self._add_to_condition(opening.during, opening.words)
            return
        draft = self._draft_for(sentence, opening)
        read = body.read(
            opening.words,
            gate=self._gate(draft, opening),
            subject=Whom.OTHER if opening.is_subject else None,
            whom=lambda who: self._whom(who, draft, is_gated=opening.gate is not None),
            feature=self.feature.name.casefold(),
        )
        if draft.is_closed and read.effects:
            raise Unread
        effects = read.effects
        if option:
            effects = self._as_option(effects or [Effect(Does.NOTHING)], option, draft)
        if sentence.words.startswith("For each"):
            effects = [evolve(effect, times="each") if effect.whom == Whom.SELF else effect for effect in effects]
        self._add(draft, sentence, opening, read._replace(effects=effects))

    def _in_its_list(self, sentence: Sentence, opening: Opening) -> tuple[Opening, str]:
        """A bullet's opening with what its list adds to that, and its label if it is an option."""
        if not sentence.is_bullet or self.list_opening is None:
            return opening, ""
        if self.options is not None and not opening.head:
            self.options += 1
            label = re.match(r"([A-Z][\w' ]{2,24}): ", opening.words)
            if label:
                return opening._replace(words=opening.words[label.end() :]), label[1].casefold()
            return opening, str(self.options)
        shared = self.list_opening
        if opening.head and shared.head and not shared.during:
            return opening._replace(head=opening.head._replace(needs=shared.head.needs or opening.head.needs)), ""
        return opening._replace(head=opening.head or shared.head, during=shared.during), ""

    def _open_list(self, opening: Opening) -> str:
        """Notes what the bullets that follow are, and answers with the rest of the sentence."""
        words = opening.words
        against = re.search(rf"against SELF's ({CONDITION}):$", words)
        if against:
            opening = opening._replace(head=None, during=against[1].casefold())
        offers = _OPTIONS.search(words)
        self.list_opening, self.options = opening, 0 if offers else None
        if offers:
            return words[: offers.start()] + offers[0].partition(", then")[2].removesuffix(":")
        return re.sub(r"\w*,? ?\w* the following (?:benefits|options)\b.*", "", words)

    @staticmethod
    def _as_option(effects: list[Effect], label: str, draft: ClauseDraft) -> list[Effect]:
        """An option with no name of its own goes by what it changes, unless another does."""
        last = effects[-1]
        named = (
            "damage" if last.does in (Does.DAMAGE, Does.BOOST) else last.what or next(iter(dict(last.modifiers)), "")
        )
        if label.isdecimal() and named.isalpha() and all(effect.option != named for effect in draft.effects):
            label = named
        return [evolve(effect, option=effect.option or label) for effect in effects]

    def _with_its_head(self, sentence: Sentence, opening: Opening) -> Opening:
        """Finds a trigger within a sentence or at its end, and drops an `instead` that is plain."""
        words, head = opening.words, opening.head
        inner, trailing = _INNER_TRIGGER.fullmatch(words), _TRAILING_TRIGGER.search(words)
        if inner:
            head, words = heads.head_for(inner["head"]), inner["price"] + inner["rest"]
        elif trailing and not _NO_TRIGGER.search(words) and changes_a_number(words[: trailing.start()]):
            found = head._replace(needs=sentence.words) if head else heads.head_for(trailing[1])
            is_an_aside = found.trigger == Trigger.TOLD and not head and _PRICE_FIRST.match(words)
            head, words = None if is_an_aside else found, words[: trailing.start()]
        if head and "uses armor" in head.needs:
            raise Unread
        if head and (head.trigger == Trigger.FALLS or "would make a death move" in head.needs):
            words = re.sub(r"instead of making a death move, | instead$", "", words)
        if head and opening.limit and self.drafts and not sentence.is_bullet and words.endswith(" instead"):
            # A better form of the part before, at the same price.
            price = [f"spend {one.amount} {one.what}" for one in self.drafts[-1].effects if one.does == Does.PAY]
            words = " and ".join([*price, words.removesuffix(" instead")])
        return opening._replace(head=head, words=words)

    def _draft_for(self, sentence: Sentence, opening: Opening) -> ClauseDraft:
        """The latest clause, or one that is not among the drafts until its first sentence has been read."""
        latest, words = self.drafts[-1] if self.drafts else None, opening.words
        if opening.head:
            is_in_a_list = sentence.is_bullet and latest and latest.head == opening.head
            if is_in_a_list and latest and not (opening.limit or latest.limit or latest.is_optional):
                return latest
            only = (*opening.head.only, f"under:{opening.during}") if opening.during else opening.head.only
            only += (f"feature:{self.feature.name}",) if "from this attack" in opening.head.needs and latest else ()
            return ClauseDraft(opening.head._replace(only=only))
        if latest and not latest.effects and sentence.words.startswith("Additionally") and len(self.drafts) > 1:
            latest = self.drafts[-2]
        if latest and latest.is_closed and opening.gate is not None:
            return latest
        if latest and opening.gate is None and stands_alone(words, latest, is_pc=self.is_pc):
            return ClauseDraft(Head(Trigger.USE))
        is_dependent = opening.gate is not None or opening.result is not None or sentence.is_bullet
        if latest and (is_dependent or not sentence.opens_paragraph) and latest.head.trigger != Trigger.ALWAYS:
            return latest
        is_standing = (self.is_pc or self.feature.kind == FeatureKind.PASSIVE) and not self.is_used
        is_standing = is_standing and not (_AN_ORDER.search(words) or opening.limit or " can " in words)
        return ClauseDraft(Head(Trigger.ALWAYS if is_standing else Trigger.USE))

    def _gate(self, draft: ClauseDraft, opening: Opening) -> str:
        if opening.result:
            chances = [at for at, effect in enumerate(draft.effects) if effect.does == Does.CHANCE and not effect.what]
            if not chances:
                raise Unread
            face, way = int(opening.result["face"]), opening.result["way"]
            sign = "-" if way == "lower" or face == 1 else "+"
            draft.effects[chances[-1]] = evolve(draft.effects[chances[-1]], what=f"{face}{sign}")
            return Gate.LUCKY
        if opening.gate is None:
            return draft.gate
        is_an_option = any(effect.does == Does.REACT and effect.option for effect in draft.effects)
        if is_an_option and self.options is None:
            return opening.gate
        if draft.last_roll == Does.REACT and not opening.is_subject:
            return {Gate.SUCCESS: Gate.SAVED, Gate.FAILURE: Gate.FAILED}.get(Gate(opening.gate), opening.gate)
        needs_a_roll = opening.gate not in (Gate.UNABLE, Gate.WOUNDED)
        is_of_a_reaction = opening.gate in (Gate.FAILED, Gate.SAVED)
        lacks_its_roll = draft.last_roll is None or is_of_a_reaction != (draft.last_roll == Does.REACT)
        if needs_a_roll and lacks_its_roll and changes_a_number(opening.words):
            raise Unread if draft.is_closed else LacksItsRoll
        return opening.gate

    def _whom(self, words: str, draft: ClauseDraft, *, is_gated: bool) -> Whom:
        lower = words.casefold()
        is_triggered = draft.head.trigger not in (Trigger.USE, Trigger.TOLD, Trigger.ALWAYS, Trigger.COUNTDOWN)
        if lower.startswith("self and"):
            return Whom.PARTY
        if lower in ("self", "gm"):
            return Whom.SELF
        if lower in ("they", "it"):
            is_own = (draft.head.is_about_self or draft.head.trigger == Trigger.ALWAYS) and not self.is_pc
            is_alone = not self.is_pc and not _OTHERS.search(self.text)
            return Whom.SELF if (is_own and not is_gated) or is_alone else Whom.OTHER
        if re.search(r"\ballies", lower) and self.is_pc and "range" not in lower:
            return Whom.ALLIES
        is_someone_else = re.match(r"(?:all|each|every|another|any)\b", lower) or re.search(r"\ball(?:y|ies)\b", lower)
        has_rolled = any(effect.does in (Does.ATTACK, Does.ROLL) for effect in draft.effects)
        if has_rolled and re.search(r"\b(?:another|other|ally)\b", lower) and draft.effects[-1].does == Does.ATTACK:
            raise Unread
        return Whom.CHOSEN if is_someone_else and is_triggered and not draft.last_roll else Whom.OTHER

    def _add(self, draft: ClauseDraft, sentence: Sentence, opening: Opening, read: body.Body) -> None:
        effects = read.effects
        is_new = not any(draft is other for other in self.drafts)
        is_rider = (
            read.is_optional
            and draft.last_roll in (Does.ATTACK, Does.ROLL)
            and any(e.does == Does.PAY for e in effects)
        )
        if is_rider:
            # `On a success, you can mark a Stress to…` is a choice that comes up afterwards.
            is_attack = draft.last_roll == Does.ATTACK
            only = (f"feature:{self.feature.name}", *(() if is_attack else ("success",)))
            draft, is_new = ClauseDraft(Head(Trigger.HITS if is_attack else Trigger.ROLLS, only)), True
            effects = [
                evolve(
                    effect,
                    gate=Gate.ALWAYS,
                    whom=Whom.CHOSEN if effect.whom == Whom.OTHER and not is_attack else effect.whom,
                )
                for effect in effects
            ]
        elif read.gate not in (Gate.SAVED, Gate.FAILURE, Gate.UNABLE, Gate.SEVERAL, Gate.SUCCESS_WITH_HOPE):
            draft.gate = read.gate
        changes_a_hit = any(effect.does in ON_A_HIT for effect in effects)
        if (
            changes_a_hit
            and not is_new
            and draft.head.trigger == Trigger.USE
            and not (draft.last_roll or effects[0].option)
        ):
            draft, is_new = ClauseDraft(Head(Trigger.TOLD, needs=sentence.words)), True
        if "primary weapon damage" in sentence.words:
            draft.head = draft.head._replace(only=(*draft.head.only, "primary"))
        is_qualified = (
            read.rest and effects and effects[-1].does in (Does.CONDITION, Does.DIRECT) and not effects[-1].what
        )
        if (
            (is_qualified or (read.has_range and effects))
            and not draft.head.needs
            and draft.head.trigger != Trigger.USE
        ):
            draft.head = draft.head._replace(needs=sentence.words)
        draft.effects += effects
        draft.limit = opening.limit or draft.limit
        draft.is_optional |= read.is_optional and draft.head.trigger != Trigger.USE
        if effects:
            draft.sentences.append(sentence.text)
        if is_new:
            self.drafts.append(draft)

    def _add_to_condition(self, name: str, words: str) -> None:
        """`While Rooted, it has resistance` says more of a condition that has been given."""
        given = self._given(name)
        assert given
        draft, at = given
        condition = draft.effects[at]
        words = re.sub(r"can't act and ", "", words)
        read = body.read(words, gate=condition.gate, subject=None, whom=lambda who: Whom.SELF, feature=name)
        for effect in read.effects:
            modifiers = clause_checks.as_modifiers(effect)
            if effect.does == Does.CONDITION and effect.what:
                draft.effects.append(evolve(condition, what=effect.what, modifiers=()))
            elif modifiers and (not read.rest or read.rest.startswith("and can ")):
                draft.effects[at] = condition = evolve(condition, modifiers=condition.modifiers + modifiers)
            else:
                raise Unread
