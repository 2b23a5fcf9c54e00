"""Tying a channel, and taking a seat."""

import discord
import pytest
from support.discord_server import TOKEN, playing, told
from support.servers import HOST_KEY, bearer

from rulewright.discord.codes import MINUTES, Codes
from rulewright.errors import NotAllowed
from rulewright.testing import Evening, Sitter
from rulewright.web.limits import Limits, TooFast

pytestmark = pytest.mark.anyio


async def test_a_code_from_the_page_ties_a_channel_once_and_from_the_present():
    async with playing("tugs", tied=False) as group:
        await group.send(group.referee, "say", text="Before")
        assert "oauth2/authorize" in (await group.dialog(group.referee)).text
        assert "not tied" in await group.type(group.gm, "join")
        code = await group.code(group.referee)
        assert "is tied" in await group.type(group.gm, "tie", code=f" {code.lower()} ")
        assert "wrong, used or too old" in await group.type(group.member("Eve"), "tie", code=code)
        await group.type(group.gm, "say", "After")
        assert group.referee.events[-1]["by"] == "Referee"
        assert ("Before" in group.said, "After" in group.said) == (False, True)
        assert "#play" in (await group.dialog(group.referee)).text


async def test_a_player_shares_their_seat_with_a_code_that_ties_nothing():
    async with playing("tugs") as group:
        bob, member = group.evening.join("Bob"), group.member("Bob")
        assert "Someone here is called Bob" in await group.type(member, "join")
        code = await group.code(bob)
        assert "/join" in await group.type(member, "tie", code=code)
        assert "as Bob" in await group.type(member, "join", code=code)
        assert "as Bob" in await group.type(member, "join")
        assert [seat.name for seat in bob.view.seats] == ["Referee", "Bob"]


def test_a_code_expires_ends_with_its_device_and_cannot_be_guessed_at():
    evening, now = Evening("tugs"), [0]
    codes, bob = Codes(Limits().guesses, lambda: now[0]), evening.join("Bob")
    old = codes.make(evening.table, evening.referee.token)
    now[0] = MINUTES * 60
    moved = codes.make(evening.table, bob.token)
    evening.table.link("referee", "Bob", move=True)
    for code in (old, moved, *["guess"] * 18):
        with pytest.raises(NotAllowed):
            codes.read(code, member=1)
    good = codes.make(evening.table, evening.referee.token)
    with pytest.raises(TooFast):
        codes.read(good, member=1)
    assert codes.read(good, member=2).seat == "referee"


async def test_a_missing_permission_is_named_and_the_code_still_works():
    async with playing("tugs", tied=False) as group:
        mute = {group.env.bot.user: discord.PermissionOverwrite(send_messages=False, attach_files=False)}
        muted = group.guild.create_text_channel("muted", overwrites=mute)
        code = await group.code(group.referee)
        answer = told(await group.gm.slash(muted, "tie", code=code))
        assert "lacks Send Messages and Attach Files" in answer
        assert "is tied" in await group.type(group.gm, "tie", code=code)


async def test_a_table_moves_to_another_channel_with_its_seats():
    async with playing("tugs") as group:
        ann, first = await group.player("Ann"), group.channel
        other = group.evening.venue.create("icon", "Another")
        code = await group.code(Sitter(other, "referee", other.link("referee")))
        assert "Type /untie first" in await group.type(group.gm, "tie", code=code)

        group.channel = group.guild.create_text_channel("second")
        await group.tie()
        await group.type(ann, "say", "Here now")
        assert "Here now" in group.said
        assert "Here now" not in str([message.content for message in first.history()])
        assert "not tied" in told(await ann.slash(first, "say", text="Hello"))


@pytest.mark.parametrize("where", ["channel", "page"])
async def test_only_the_referee_unties_and_then_nothing_more_is_sent(where, tmp_path):
    async with playing("tugs", path=tmp_path / "store") as group:
        ann, bob = await group.player("Ann"), group.evening.join("Bob")
        assert "Only the referee" in await group.type(ann, "untie")
        assert (await group.dialog(bob, untie=True)).status_code == 403
        if where == "page":
            await group.dialog(group.referee, untie=True)
        else:
            await group.type(group.gm, "untie")
        before = group.said
        await group.send(group.referee, "say", text="Unheard")
        await group.restart()
        await group.send(group.referee, "say", text="/w Ann Unheard")
        assert (group.said, group.direct(ann)) == (before, [])
        await group.tie()
        assert await group.type(ann, "say", "Back again") == ""
        assert "Unheard" not in group.said


async def test_no_page_export_or_store_has_the_token_and_an_export_has_nothing_of_discord(tmp_path):
    async with playing("tugs", path=tmp_path / "store") as group:
        ann, table = await group.player("Ann"), group.table.charter.id
        export = await group.page.get(f"/api/tables/{table}/export", headers=bearer(HOST_KEY))
        assert "Ann" in export.text
        assert not any(str(each) in export.text for each in (TOKEN, ann.id, group.channel.id))
        assert TOKEN not in (await group.dialog(group.referee)).text
    assert TOKEN.encode() not in (tmp_path / "store").read_bytes()
