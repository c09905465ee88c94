"""Gathers a feature's sentences into clauses."""

import re
from typing import NamedTuple

from attrs import Factory, define, evolve

from dh_events import limits
from dh_events.events import Feature
from dh_events.events.effects import Clause, Does, Effect, Gate, Trigger, Whom
from dh_events.events.vocabulary import FeatureKind
from dh_events.language.prose import body, heads, idioms, remarks, settling
from dh_events.language.prose.grammar import amount_of
from dh_events.language.prose.heads import Head
from dh_events.language.prose.phrases import Unread
from dh_events.language.prose.sentences import Sentence, changes_a_number, sentences_of

# The engine has always applied these, from numbers on the stat block.
_BUILT_IN = re.compile(r"(?:minion|horde|relentless|momentum|slow|group attack)\b(?: ?\(.*)?$", re.IGNORECASE)
_ROLLS = (Does.ATTACK, Does.ROLL, Does.REACT)
_PERIODS = {"short rest": "rest", "day": "long rest"}
_TRAILING_TRIGGER = re.compile(r" ((?:when|whenever|every time|each time|if|while) [^,]*)$", re.IGNORECASE)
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
    reading = _Reading(feature, owner, is_pc, is_used)
    text = _with_countdown_in_place((text or feature.text)[: limits.FEATURE_TEXT])
    sentences = list(sentences_of(text, owner, is_pc=is_pc))
    for sentence in sentences:
        reading.take(sentence)
    clauses = []
    for draft in reading.drafts:
        try:
            clauses += settling.settled(draft.clause(), feature, is_before=draft.head.is_before, is_pc=is_pc)
        except Unread:
            reading.unread += draft.sentences
    clauses += reading.idioms
    order = {sentence.text: at for at, sentence in enumerate(sentences)}
    unread = sorted(set(reading.unread), key=lambda said: order.get(said, 0))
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
class _Draft:
    """A clause that may still gain sentences. One that is `closed` met a sentence that could not be read."""

    head: Head
    effects: list[Effect] = Factory(list)
    sentences: list[str] = Factory(list)
    gate: str = Gate.ALWAYS
    limit: re.Match[str] | None = None
    is_optional: bool = False
    is_closed: bool = False

    def clause(self) -> Clause:
        trigger, only, least, most, needs, _, _ = self.head
        clause = Clause(tuple(self.effects), trigger, only, least, most, needs, self.is_optional)
        if self.limit is None:
            return clause
        times, per = self.limit["times"].casefold().split()[0], self.limit["per"].casefold()
        uses = {"once": 1, "twice": 2}.get(times) or int(amount_of(times))
        return evolve(clause, uses=uses, per=_PERIODS.get(per, per), on_success=bool(self.limit["on_success"]))

    @property
    def last_roll(self) -> str | None:
        return next((effect.does for effect in reversed(self.effects) if effect.does in _ROLLS), None)


class _LacksItsRoll(Unread):
    """It follows from a roll that is none of the feature's own."""


class _Opening(NamedTuple):
    """All that came before a sentence's body."""

    words: str
    head: Head | None = None
    limit: re.Match[str] | None = None
    gate: str | None = None
    is_subject: bool = False
    result: re.Match[str] | None = None
    during: str = ""


@define
class _Reading:
    feature: Feature
    owner: str
    is_pc: bool
    is_used: bool
    drafts: list[_Draft] = Factory(list)
    unread: list[str] = Factory(list)
    idioms: list[Clause] = Factory(list)
    # What the bullets that follow are: the opening that they share, and whether they are options.
    list_opening: _Opening | None = None
    options: int | None = None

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
        except Unread:
            self.unread.append(sentence.text)
            if self.drafts and not opening.head and not opening.during:
                self.drafts[-1].is_closed = True
            elif not opening.during:
                self.drafts.append(_Draft(opening.head or Head(Trigger.USE), is_closed=True))

    def _take_somehow(self, sentence: Sentence, opening: _Opening) -> None:
        """What hangs on something that the engine cannot see is a part of its own, used when the table says."""
        try:
            self._take(sentence, opening)
        except (body.Evadable, _LacksItsRoll):
            told = Head(Trigger.TOLD, needs=sentence.words)
            words = re.sub(r",? or (?:take|accept) the \w+$|in addition to .*", "", opening.words)
            self._take(sentence, _Opening(words, told, opening.limit, is_subject=opening.is_subject))

    def _opening(self, words: str) -> _Opening:
        opening = _Opening(words)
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
            elif (match := heads.WHILE.match(words)) and self._given(match["name"].casefold()):
                opening = opening._replace(words=words[match.end() :], during=match["name"].casefold())
            elif not opening.head and (taken := heads.take_trigger(words)):
                opening = opening._replace(head=taken[0], words=taken[1])
            else:
                return opening

    def _given(self, condition: str) -> tuple[_Draft, int] | None:
        """Where this feature gives a condition."""
        for draft in self.drafts:
            for at, effect in enumerate(draft.effects):
                if effect.does == Does.CONDITION and effect.what == condition:
                    return draft, at
        return None

    def _take(self, sentence: Sentence, opening: _Opening) -> None:
        words, option = opening.words, ""
        if sentence.is_bullet and self.options is not None:
            self.options += 1
            label = re.match(r"([A-Z][\w' ]{2,24}): ", words)
            option, words = (label[1].casefold(), words[label.end() :]) if label else (str(self.options), words)
        elif sentence.is_bullet and self.list_opening:
            opening = opening._replace(head=opening.head or self.list_opening.head, during=self.list_opening.during)
        if words.endswith(":"):
            offers = _OPTIONS.search(words)
            self.list_opening, self.options = opening, 0 if offers else None
            words = (
                words[: offers.start()]
                if offers
                else re.sub(r"\w*,? ?\w* the following (?:benefits|options)\b.*", "", words)
            )
            if not offers and not changes_a_number(words):
                return
        trailing = _TRAILING_TRIGGER.search(words)
        is_a_trigger = trailing and not re.search(r" until |when they land|is cast|this environment", words)
        if trailing and is_a_trigger and changes_a_number(words[: trailing.start()]):
            head = opening.head._replace(needs=sentence.words) if opening.head else heads.head_for(trailing[1])
            opening, words = opening._replace(head=head), words[: trailing.start()]
        if opening.head and (opening.head.trigger == Trigger.FALLS or "would make a death move" in opening.head.needs):
            words = re.sub(r"instead of making a death move, | instead$", "", words)
        if opening.head and opening.limit and self.drafts and words.endswith(" instead"):
            # A better form of the part before, at the same price.
            price = [
                f"spend {effect.amount} {effect.what}" for effect in self.drafts[-1].effects if effect.does == Does.PAY
            ]
            words = " and ".join([*price, words.removesuffix(" instead")])
        if opening.during and not opening.head:
            self._add_to_condition(opening.during, words)
            return

        draft = self._draft_for(sentence, opening)
        gate = self._gate(draft, opening)
        read = body.read(
            words,
            gate=gate,
            subject=Whom.OTHER if opening.is_subject else None,
            whom=lambda who: self._whom(who, draft, is_gated=opening.gate is not None),
            feature=self.feature.name.casefold(),
        )
        if draft.is_closed and read.effects:
            raise Unread
        self._add(
            draft,
            sentence,
            opening,
            read._replace(effects=[evolve(e, option=e.option or option) for e in read.effects]),
        )

    def _draft_for(self, sentence: Sentence, opening: _Opening) -> _Draft:
        """The latest clause, or one that is not among the drafts until its first sentence has been read."""
        latest = self.drafts[-1] if self.drafts else None
        if opening.head:
            only = (*opening.head.only, f"under:{opening.during}") if opening.during else opening.head.only
            return _Draft(opening.head._replace(only=only))
        if re.match(r"(?:Spend|Mark) another\b|Mark a Stress to replenish", opening.words):
            return _Draft(Head(Trigger.USE))
        is_dependent = opening.gate is not None or opening.result is not None or sentence.is_bullet
        if latest and (is_dependent or not sentence.opens_paragraph) and latest.head.trigger != Trigger.ALWAYS:
            return latest
        is_an_order = re.match(r"(?:mark|spend|make|choose|clear|summon|deal)\b", opening.words, re.IGNORECASE)
        is_standing = (self.is_pc or self.feature.kind == FeatureKind.PASSIVE) and not is_an_order and not opening.limit
        return _Draft(
            Head(Trigger.ALWAYS if is_standing and not self.is_used and " can " not in opening.words else Trigger.USE)
        )

    def _gate(self, draft: _Draft, opening: _Opening) -> str:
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
        if draft.last_roll == Does.REACT and not opening.is_subject:
            return {Gate.SUCCESS: Gate.SAVED, Gate.FAILURE: Gate.FAILED}.get(Gate(opening.gate), opening.gate)
        needs_a_roll = opening.gate not in (Gate.UNABLE, Gate.WOUNDED)
        is_of_a_reaction = opening.gate in (Gate.FAILED, Gate.SAVED)
        lacks_its_roll = draft.last_roll is None or is_of_a_reaction != (draft.last_roll == Does.REACT)
        if needs_a_roll and lacks_its_roll and changes_a_number(opening.words):
            raise Unread if draft.is_closed else _LacksItsRoll
        return opening.gate

    def _whom(self, words: str, draft: _Draft, *, is_gated: bool) -> Whom:
        lower = words.casefold()
        is_triggered = draft.head.trigger not in (Trigger.USE, Trigger.TOLD, Trigger.ALWAYS, Trigger.COUNTDOWN)
        if lower.startswith("self and"):
            return Whom.PARTY
        if lower in ("self", "gm"):
            return Whom.SELF
        if lower in ("they", "it"):
            is_own = (draft.head.is_about_self or draft.head.trigger == Trigger.ALWAYS) and not self.is_pc
            return Whom.SELF if is_own and not is_gated else Whom.OTHER
        if re.search(r"\ballies", lower) and self.is_pc and "range" not in lower:
            return Whom.ALLIES
        is_someone_else = re.match(r"(?:all|each|every|another|any)\b", lower) or re.search(r"\ball(?:y|ies)\b", lower)
        has_rolled = any(effect.does in (Does.ATTACK, Does.ROLL) for effect in draft.effects)
        if has_rolled and re.search(r"\b(?:another|other|ally)\b", lower) and draft.effects[-1].does == Does.ATTACK:
            raise Unread
        return Whom.CHOSEN if is_someone_else and is_triggered and not draft.last_roll else Whom.OTHER

    def _add(self, draft: _Draft, sentence: Sentence, opening: _Opening, read: body.Body) -> None:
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
            draft, is_new = _Draft(Head(Trigger.HITS if is_attack else Trigger.ROLLS, only)), True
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
            modifiers = settling.as_modifiers(effect)
            if effect.does == Does.CONDITION and effect.what:
                draft.effects.append(evolve(condition, what=effect.what, modifiers=()))
            elif modifiers and (not read.rest or read.rest.startswith("and can ")):
                draft.effects[at] = condition = evolve(condition, modifiers=condition.modifiers + modifiers)
            else:
                raise Unread
