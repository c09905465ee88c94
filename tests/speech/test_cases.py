import os

import pytest

from tests.speech.judge import HERE, cases_in, judge, judge_file

# Each of these is taken in a way that is fair, though it is not what its writer meant.
READ_OTHERWISE = {
    "fear -1 ||| lose 1 fear",
    "ogre 5 ||| ASK",
    "tam +2 handfuls; loot iron key ||| gain tam 2 handfuls ;; loot: iron key",
    "Tam rolled with fear ||| ASK",
    "vey 13 h/f ||| ASK",
    "One of the bandits sneaks round and hits Rune for 6 ||| ASK",
    "Tam takes 7 from bandit 2's attack ||| attack bandit2 tam hit damage 7",
}


@pytest.mark.parametrize("case", [*cases_in(HERE / "said.txt"), *cases_in(HERE / "traps.txt")])
def test_a_sentence_lands_as_the_line_that_it_means(case):
    judged = judge(case)

    assert judged.verdict == "right", judged.read_as


@pytest.mark.parametrize("path", sorted((HERE / "rounds").iterdir()), ids=lambda path: path.stem)
def test_every_single_line_is_right_but_for_those_known_to_be_left_unsorted(path):
    known = {*cases_in(HERE / "left-unsorted.txt")}
    judged = [one for one in judge_file(path) if one.case not in READ_OTHERWISE]

    assert [
        one for one in judged if one.verdict != "right" and (one.verdict, one.case in known) != ("unsorted", True)
    ] == []


@pytest.mark.skipif("DH_SRD" not in os.environ, reason="the nights need the SRD, whose folder goes in DH_SRD")
@pytest.mark.parametrize("path", sorted((HERE / "nights").iterdir()), ids=lambda path: path.stem)
def test_a_whole_night_is_mostly_right_and_seldom_wrong_in_silence(path):
    verdicts = [one.verdict for one in judge_file(path)]

    assert verdicts.count("right") >= 0.8 * len(verdicts)
    assert verdicts.count("missed") + verdicts.count("misread") <= 0.06 * len(verdicts)


@pytest.mark.parametrize(
    "case",
    [
        "vey rolls 14 with fear ||| roll vey 15 fear",
        "vey takes 9 damage ||| damage vey 10",
        "vey rolls 14 with hope ||| roll vey 14 hope: leaps the gap",
    ],
)
def test_the_judge_sees_a_wrong_total_wrong_damage_and_lost_story(case):
    assert judge(case).verdict == "misread"
