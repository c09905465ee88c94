"""A line whose answer Discord did not take is neither lost nor doubled."""

import logging

import discord
import pytest

from dh_cli.discord_bot import answers
from dh_cli.discord_bot.talk import Talk
from dh_cli.main import run


@pytest.fixture
def deferring(monkeypatch):
    """Every answer is deferred, as if its work had been slow."""
    begun = answers.begun

    async def slowly(work, patience):
        working, _ = await begun(work, patience)
        return working, False

    monkeypatch.setattr(answers, "begun", slowly)


async def roll_unanswered(room):
    room.lose_the_next_answer()
    assert not (await room.isra.slash(room.channel, "roll", trait="agility")).acknowledged


async def test_a_late_roll_is_posted_as_an_ordinary_message(room, table):
    await roll_unanswered(room)

    assert (table.campaign.number, room.shows("Hope die"), room.shows("This counts")) == (5, 1, 1)


async def test_a_late_roll_that_is_typed_again_counts_once(room, table):
    await roll_unanswered(room)
    await roll_unanswered(room)

    again = await room.ask(room.isra, "roll", trait="agility")

    assert "already recorded" in again.private
    assert (table.campaign.number, room.shows("Hope die")) == (5, 1)
    await room.ask(room.isra, "roll", trait="agility")
    assert (table.campaign.number, room.shows("Hope die")) == (6, 2)


async def test_the_same_roll_is_a_new_one_once_the_table_has_seen_the_first(room, table):
    await roll_unanswered(room)
    await room.wait(65)

    await room.ask(room.isra, "roll", trait="agility")

    assert table.campaign.number == 6


async def test_the_same_roll_from_somebody_else_is_their_own(room, table):
    table.play("pc edit odo agility +1")
    await roll_unanswered(room)

    await room.ask(room.odo, "roll", trait="agility")

    assert table.campaign.number == 7


async def test_a_roll_outlasts_an_outage_and_a_restart(room, table):
    room.refuse("POST", "/channels/*/messages", 0, status=503)
    await roll_unanswered(room)
    await room.restart()
    await room.wait(90)
    assert room.shows("Hope die") == 0

    room.mend()
    await room.ask(room.isra, "roll", trait="agility")

    assert (table.campaign.number, room.shows("Hope die")) == (5, 1)


async def test_a_roll_that_the_bot_failed_at_after_recording_it_counts_once(room, table, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(Talk, "_recorded", lambda *_: 1 / 0)
        failed = await room.ask(room.isra, "roll")

    await room.ask(room.isra, "roll")

    assert ("Its terminal says why" in failed.private, "ZeroDivisionError" in caplog.text) == (True, True)
    assert (table.campaign.number, room.shows("Hope die")) == (5, 1)


async def test_a_fault_behind_a_button_is_answered(room, monkeypatch):
    hit = await room.say(room.gm, "damage isra 8")
    monkeypatch.setattr(Talk, "press", lambda *_: 1 / 0)

    assert "Its terminal says why" in (await room.press(room.isra, hit, "Armor")).private


async def test_a_late_press_is_posted_and_counts_once(room, table):
    hit = await room.say(room.gm, "damage isra 8")
    room.lose_the_next_answer()
    await room.isra.click(hit.messages[-1], label="Armor")

    await room.press(room.isra, hit, "Armor")

    assert (table.pc("Isra").armor_marked, room.shows("marks armor")) == (1, 1)


async def test_what_was_private_in_a_late_answer_comes_as_a_direct_message(room):
    for member, line in ((room.gm, "note secret: the mayor did it"), (room.isra, "I rolled a 14")):
        room.lose_the_next_answer()
        await member.slash(room.channel, "dh", line=line)

    assert room.seen_by_all == []
    assert "the mayor did it" in room.sent_directly_to(room.gm)
    assert "Fear?" in room.sent_directly_to(room.isra)
    assert not room.isra.user.dm_channel.last_message.components


async def test_a_follow_up_that_fails_is_posted_as_an_ordinary_message(room):
    room.refuse("POST", "/webhooks/*", 10015, status=404)

    await room.say(room.gm, "roll isra 14 fear")

    assert room.shows("Isra: 14 with Fear") == 1


async def test_a_deferral_that_comes_too_late_loses_nothing(room, table, deferring):
    await roll_unanswered(room)

    assert (table.campaign.number, room.shows("Hope die")) == (5, 1)


async def test_a_deferred_answer_is_edited_and_not_replaced_by_a_follow_up(room, deferring):
    answer = await room.say(room.gm, "damage isra 8")
    replay = await room.ask(room.gm, "replay", gm=True)

    sent = [one.method for one in room.env.http_requests if one.path.startswith("/webhooks/")]
    assert sent == ["PATCH", "POST", "PATCH"]
    assert [one.ephemeral for one in answer.messages] == [True, False]
    assert (replay.public, len(replay.messages[0].attachments)) == ("", 1)


def test_the_terminal_says_why_and_never_shows_the_token(table, monkeypatch, capsys):
    async def start(self, token, **_):
        logging.getLogger("discord.client").error("Ignoring exception", exc_info=ValueError(f"bad {token}"))
        logging.getLogger("dh_cli.discord_bot").warning("A direct message failed")

    monkeypatch.setattr(discord.Client, "start", start)
    monkeypatch.setenv("DISCORD_TOKEN", "sesame")

    assert run(["discord", "--log", str(table.path)]) == 0
    assert capsys.readouterr().err.splitlines() == [
        "Ignoring exception",
        "ValueError: bad <DISCORD_TOKEN>",
        "A direct message failed",
    ]
