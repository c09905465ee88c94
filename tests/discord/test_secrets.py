"""What is secret is not posted, what becomes secret is taken down, and a sender is told which is which."""

import random

import pytest
import simcord

from dh_cli.discord_bot import make_bot
from dh_events.application.sources import Sources
from tests.discord.conftest import Room
from tests.support import CAST, Table

PUBLIC, SECRET = "-# Everyone can see these words.", "-# Secret: only the GM can see these words."


@pytest.mark.parametrize(
    ("line", "correction", "words"),
    [
        ("note: the mayor did it", "retell 6 secret", "mayor"),
        ("note: the mayor did it", "retell 6: somebody did it", "mayor"),
        ("note: the mayor did it", "undo", "mayor"),
        ("note: the mayor did it", "undo 6", "mayor"),
        ("roll isra 14 hope: palms the key", "retell 6 secret", "palms"),
        ("roll isra 14 hope: palms the key", "amend 6 roll isra 14 fear secret: palms the key", "palms"),
        ("scene: The Crypt", "retell 6 secret", "Crypt"),
        ("npc Vell: a spy", "retell 6 secret", "spy"),
        ("foe add Lurker hp 4", "amend 6 foe add Lurker hp 4 secret", "Lurker"),
        ("foe add Lurker hp 4", "undo 6", "Lurker"),
        ("countdown add Betrayal 4", "amend 6 countdown add Betrayal 4 secret", "Betrayal"),
    ],
)
@pytest.mark.parametrize("where", ["discord", "elsewhere"])
async def test_words_that_are_taken_from_the_players_are_taken_down(room, table, line, correction, words, where):
    await room.say(room.gm, "note: the bell rings")
    await room.say(room.gm, line)
    assert room.shows(words) == 1

    if where == "discord":
        await room.say(room.gm, correction)
    else:
        table.play(correction)
        await room.wait()

    assert (room.shows(words), room.shows("the bell rings")) == (0, 1)


async def test_a_players_own_message_is_taken_down_across_a_restart(room, table):
    await room.say(room.isra, "note: the mayor did it " + "truly " * 500)
    await room.restart()

    table.play("retell 5 secret")
    await room.restart()
    await room.wait()

    assert room.seen_by_all == []
    assert "mayor" not in table.path.with_suffix(".dhlog.discord-posts").read_text()


async def test_every_post_that_names_a_foe_goes_when_it_was_secret_all_along(room, table):
    table.play("foe add Lurker difficulty 12 hp 4")
    await room.ask(room.gm, "state", live=True)
    await room.say(room.gm, "attack lurker isra 15 damage 3")
    await room.say(room.gm, "attack warden isra 2")
    await room.ask(room.gm, "state", live=True)

    table.play("amend 5 foe add Lurker difficulty 12 hp 4 secret")
    await room.wait()

    assert (room.shows("Lurker"), room.shows("Warden attacks"), room.shows("spotlight:")) == (0, 1, 1)


@pytest.mark.parametrize(
    ("line", "later"),
    [
        ("thread: who rang the bell", "resolve 5"),
        ("scene: who rang the bell", "scene end"),
        ("session start: who rang the bell", "session end"),
    ],
)
async def test_a_later_post_that_repeats_a_title_goes_with_it(room, table, line, later):
    await room.say(room.gm, line)
    assert (await room.say(room.gm, later)).public

    table.play("retell 5 secret")
    await room.wait()

    assert room.shows("who rang") == 0


async def test_a_recap_and_a_replay_that_hold_the_words_are_taken_down(room, table):
    await room.ask(room.gm, "recap", each_session=True)
    table.play("session start: First", "note: the bell rings", "session end")
    secret = table.play("session start: Second", "note: the mayor did it")
    table.play("session end")
    await room.wait()
    await room.ask(room.isra, "recap", length="full")
    await room.ask(room.isra, "replay")
    await room.ask(room.isra, "replay", session="1")
    table.play("session start: Third")
    await room.restart()
    assert room.shows("Session 2") == 3

    table.play(f"retell {secret} secret")
    await room.wait()

    assert (room.shows("Session 2"), room.shows("Session 1")) == (0, 2)
    assert "taking it down" in room.sent_directly_to(room.gm)


async def test_a_correction_that_hides_nothing_takes_nothing_down(room, table):
    await room.say(room.isra, "roll isra 14 hope: leaps the weir")
    await room.say(room.isra, "roll isra 9 hope")

    table.play("amend 5 fear", "undo 6")
    await room.wait()

    assert (room.shows("leaps the weir"), room.shows("9 with Hope")) == (1, 1)


async def test_a_message_that_cannot_be_taken_down_is_reported_and_tried_again(room, table):
    await room.say(room.gm, "note: the mayor did it")
    room.refuse("DELETE", "/channels/*", 50001)

    await room.say(room.gm, "retell 5 secret")
    assert "the players can still read it" in room.sent_directly_to(room.gm)

    room.mend()
    await room.restart()
    await room.wait()
    assert room.shows("mayor") == 0


async def test_a_receipt_that_waits_to_be_posted_is_dropped_if_it_becomes_secret(room, table):
    room.refuse("POST", "/channels/*/messages", 0, status=503)
    room.lose_the_next_answer()
    await room.isra.slash(room.channel, "dh", line="note: the mayor did it")

    table.play("retell 5 secret")
    room.mend()
    sent = len(room.requests("POST", f"/channels/{room.channel.id}/messages"))
    await room.wait(10)

    assert len(room.requests("POST", f"/channels/{room.channel.id}/messages")) == sent


async def test_the_senders_receipt_says_who_can_see_the_words(room, table):
    table.play("foe add Spy secret")
    said = [
        (room.gm, "note: the bell rings", PUBLIC),
        (room.gm, "retell 6 secret", SECRET),
        (room.gm, "note secret: the mayor did it", SECRET),
        (room.gm, "foe add Eel secret", SECRET),
        (room.gm, "ruling: I fudged that", SECRET),
        (room.gm, "damage isra 3 from spy: the spy stabs", SECRET),
        (room.isra, "note: we rest", PUBLIC),
        (room.isra, "roll isra 14 hope secret: palms the key", SECRET),
    ]

    for member, line, who_sees in said:
        assert (await room.say(member, line)).messages[0].content.splitlines()[-1] == who_sees, line
    assert "these words" not in (await room.say(room.gm, "gain 1 fear")).private


async def test_a_request_for_consent_does_not_show_the_line_as_it_was_typed(room):
    asked = await room.say(room.isra, "roll isra 14 hope help odo secret: palms the key")

    assert [one.ephemeral for one in asked.messages] == [True, False]
    assert SECRET in asked.private


ONE_GAME = {
    "foe": "Lurker",
    "numbers": "difficulty 12 hp 6 stress 2 thresholds 5/9",
    "clock": "Betrayal 4",
    "npc": "Vell",
}
ONE_GAME |= {"words": "the mayor did it"}
ANOTHER = {
    "foe": "Ashwraith",
    "numbers": "difficulty 17 hp 9 stress 4 thresholds 8/20",
    "clock": "Flood 7",
    "npc": "Maud",
}
ANOTHER |= {"words": "nobody drowned, and the bell is hollow"}
PLAY = [
    ("gm", "session start: The Weir"),
    ("gm", "foe add {foe} {numbers} secret"),
    ("gm", "countdown add {clock} secret"),
    ("gm", "npc {npc} secret: {words}"),
    ("gm", "note secret: {words}"),
    ("isra", "note secret: {words}"),
    ("isra", "roll isra 14 hope secret: {words}"),
    ("odo", "roll odo 9 fear: wades in"),
    ("gm", "attack {foe} isra 18"),
    ("gm", "damage isra 8"),
    ("isra", "armor isra"),
    ("odo", "roll odo 8 fear"),
    ("gm", "attack {foe} odo 15 damage 3: the {foe} bites"),
    ("gm", "damage {foe} 6"),
    ("gm", "mark {foe} 1 stress"),
    ("gm", "attack warden odo 15 damage 9 secret: {words}"),
    ("gm", "ruling: {words}"),
    ("gm", "retell 9: {words}, surely"),
    ("gm", "spend 1 fear secret: {words}"),
    ("gm", "undo"),
    ("gm", "session end"),
]


async def sent_in_public(folder, secrets):
    """The text, buttons and files of every public message, including each that was later edited or deleted."""
    folder.mkdir()
    random.seed(1)
    table = Table(folder / "test.dhlog")
    table.play(*CAST)
    async with simcord.run(make_bot(table.path)) as env:
        room = Room(env, table)
        await room.sit_down()
        await room.ask(room.gm, "state", live=True)
        await room.ask(room.gm, "recap", each_session=True)
        for seat, line in PLAY:
            last = table.campaign.number
            await room.say(getattr(room, seat), line.format(**secrets))
            assert table.campaign.number > last, line
        await room.ask(room.odo, "recap", length="full")
        replay = await room.ask(room.odo, "replay")

        direct = f"/channels/{room.gm.user.dm_channel.id}/"
        bodies = [one.json.get("data", one.json) for one in env.http_requests if _is_a_message(one, direct)]
        public = [(body["content"], body.get("components")) for body in bodies if not body.get("flags", 0) & 64]
        return [*public, await replay.messages[0].attachments[0].read()]


def _is_a_message(request, direct):
    is_sent = request.path.endswith(("/callback", "/messages")) or "/webhooks/" in request.path
    return (is_sent or request.method == "PATCH") and not request.path.startswith(direct)


async def test_two_games_that_differ_only_in_their_secrets_post_the_same_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(Sources, "stamp", lambda _: (1_800_000_000_000, 0))
    one = await sent_in_public(tmp_path / "one", ONE_GAME)
    another = await sent_in_public(tmp_path / "another", ANOTHER)

    assert len(one) > 15
    assert one == another
