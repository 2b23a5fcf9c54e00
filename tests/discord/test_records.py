"""What the bot stored in format 4 must open in every later version."""

import shutil

from support.docs import ROOT

from rulewright.discord.addresses import Address
from rulewright.discord.collecting import with_notices
from rulewright.discord.readers import ChannelReader, has_seat
from rulewright.discord.records import Records, tied_tables
from rulewright.table import Venue
from rulewright.table.folder import DataFolder


def test_a_stored_tie_keeps_its_seats_its_prompt_and_what_waits(tmp_path):
    shutil.copy(ROOT / "tests/stored/4/tables.sqlite3", tmp_path)
    with DataFolder(tmp_path).opened() as store:
        [(table_id, channel)] = tied_tables(store.database)
        table, records = Venue(store).table(table_id), Records(store.database, table_id)
        members = {table.view(each.seat).seat.name: each for each in records.members()}
        assert members.keys() == {"Referee", "Ann"}
        assert all(has_seat(table, each) for each in members.values())
        [waiting] = records.progress(members["Ann"].id).letters
        assert waiting.text.endswith("The vicar did it")

        stored = records.progress(channel.id)
        [prompt] = stored.notices.values()
        [redrawn] = with_notices(
            stored, ChannelReader(table, channel.id, members.values), {prompt.message}
        ).letters
        assert Address.read(redrawn.buttons[0].address).member == members["Ann"].id
