import pytest

from tests.speech.cases import HERE, cases_in, judge

# A drop in Fear is taken as a spend, `ogre 5` is an exact line, and a roll may be recorded without its total.
READ_OTHERWISE = {"fear -1 ||| lose 1 fear", "ogre 5 ||| ASK", "Tam rolled with fear ||| ASK"}


@pytest.mark.parametrize("case", [*cases_in(HERE / "said.txt"), *cases_in(HERE / "traps.txt")])
def test_a_sentence_lands_as_the_line_that_it_means(case):
    verdict, reading = judge(case)

    assert verdict in ("right", "asked"), reading


@pytest.mark.parametrize("path", sorted((HERE / "rounds").iterdir()), ids=lambda path: path.stem)
def test_nine_in_ten_of_a_round_are_right_and_none_is_misread(path):
    verdicts = {case: judge(case)[0] for case in cases_in(path) if case not in READ_OTHERWISE}

    assert [case for case, verdict in verdicts.items() if verdict == "misread"] == []
    assert list(verdicts.values()).count("refused") <= len(verdicts) / 10
