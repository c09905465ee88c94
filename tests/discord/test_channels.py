"""Permissions, threads and direct messages."""

from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from dh_cli.discord_bot import places
from dh_events import Refused

SESSION = ("session start: The Weir", "note: the bell rings", "session end")


@pytest.mark.parametrize(("command", "options"), [("recap", {"each_session": True}), ("state", {"live": True})])
async def test_nothing_is_promised_where_the_bot_may_not_post(room, command, options):
    denied = discord.PermissionOverwrite(send_messages=False, attach_files=False)
    room.channel = room.guild.create_text_channel("quiet", overwrites={room.env.bot.user: denied})

    answer = await room.ask(room.gm, command, **options)

    assert "give me Attach Files, Send Messages, then try again" in answer.private


async def test_a_recap_that_is_refused_is_reported_once_and_posted_when_it_can_be(room, table, caplog):
    await room.ask(room.gm, "recap", each_session=True)
    room.refuse("POST", f"/channels/{room.channel.id}/messages", 50013)
    table.play(*SESSION)

    await room.wait(60)
    assert room.sent_directly_to(room.gm).count("could not post a recap") == 1
    assert "Send Messages" in caplog.text
    assert len(room.requests("POST", f"/channels/{room.channel.id}/messages")) < 8

    room.mend()
    await room.restart()
    await room.wait()
    assert room.shows("# Session 1: The Weir") == 1


async def test_each_session_that_ended_while_the_bot_was_away_has_its_recap(room, table):
    await room.ask(room.gm, "recap", each_session=True)

    table.play(*SESSION, "session start: The Mill", "session end")
    await room.wait(6)

    assert (room.shows("# Session 1: The Weir"), room.shows("# Session 2: The Mill")) == (1, 1)


async def test_the_invitation_asks_to_post_in_threads(room):
    [asked] = parse_qs(urlsplit(room.env.bot.invitation).query)["permissions"]

    assert discord.Permissions(int(asked)).send_messages_in_threads


async def test_a_thread_needs_its_own_permission(room):
    denied = discord.PermissionOverwrite(send_messages_in_threads=False)
    room.channel = room.guild.create_text_channel("quiet", overwrites={room.env.bot.user: denied})
    room.channel = await room.open_a_thread()

    assert "give me Send Messages in Threads" in (await room.ask(room.gm, "state", live=True)).private


async def test_a_board_in_an_archived_thread_opens_it_again(room, table):
    room.channel = await room.open_a_thread()
    await room.ask(room.gm, "state", live=True)
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)

    table.play("gain 3 fear")
    await room.wait()

    assert [one.json for one in room.env.http_requests if one.method == "PATCH"][1] == {"archived": False}
    assert room.shows("Fear **7**") == 1


async def test_a_board_in_a_thread_that_stays_archived_is_taken_down_and_reported(room, table):
    room.channel = await room.open_a_thread()
    await room.ask(room.gm, "state", live=True)
    room.refuse("PATCH", "/channels/*", 50083, status=400)

    table.play("gain 3 fear")
    await room.wait(30)

    assert (len(room.requests("PATCH", "/messages/")), room.seen_by_all) == (1, [])
    assert "Start another with `/state live:True`" in room.sent_directly_to(room.gm)


async def test_a_board_waits_out_an_outage(room, table):
    await room.ask(room.gm, "state", live=True)
    room.refuse("PATCH", "/channels/*", 0, status=503)
    table.play("gain 3 fear")

    await room.wait(40)
    assert len(room.requests("PATCH", "/messages/")) < 7
    room.mend()
    await room.wait(40)

    assert room.shows("Fear **7**") == 1


async def test_commands_are_offered_only_in_servers(room):
    [synced] = room.requests("PUT", "/commands")

    assert {(*one["contexts"], *one["integration_types"]) for one in synced.json} == {(0, 0)}
    assert room.isra.user.available_commands() == ()


def test_a_command_that_comes_by_direct_message_anyway_is_refused():
    with pytest.raises(Refused, match="direct messages"):
        places.require_a_server(SimpleNamespace(guild_id=None))


async def test_a_players_roll_counts_only_where_the_table_plays(room, table):
    thread = await room.open_a_thread()
    room.channel = room.guild.create_text_channel("elsewhere")

    assert "nothing was recorded" in (await room.ask(room.isra, "roll")).private
    assert table.campaign.number == 4

    await room.ask(room.gm, "state")
    await room.ask(room.isra, "roll")
    await room.isra.slash(thread, "roll")
    assert table.campaign.number == 6


async def test_a_receipt_that_cannot_be_sent_to_the_gm_comes_with_their_next_command(room, caplog):
    room.close_direct_messages(room.gm)

    answer = await room.say(room.isra, "note secret: I took the key")
    await room.restart()
    first, second = await room.ask(room.gm, "state"), await room.ask(room.gm, "state")

    assert "could not send it to the GM" in answer.private
    assert "A direct message to the GM failed" in caplog.text
    assert ("I took the key" in first.private, "I took the key" in second.private) == (True, False)
    assert room.seen_by_all == []
