import json
from datetime import UTC, datetime, timedelta
from itertools import count

from tests.support.halcyon_aces import seated
from tests.support.server import cardledger


def test_campaigns_as_a_member_is_what_the_api_lists_for_them(host):
    table = seated(host.table)
    host.table("fated-hand")
    done = cardledger("campaigns", "--as", "Kael", "--json", database=host.address)
    assert json.loads(done.stdout) == table.request("kael", "GET", "/v1/campaigns")
    stranger = cardledger("campaigns", "--as", "Zed", database=host.address)
    assert (stranger.returncode, "No campaign has a member Zed." in stranger.stderr) == (2, True)


def test_a_log_says_when_nothing_matches(host):
    done = cardledger("log", seated(host.table).id, "--type", "CardPlayed", database=host.address)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "No event matches.\n")


def test_a_log_refuses_a_type_that_does_not_exist(host):
    done = cardledger("log", seated(host.table).id, "--type", "NoteWriten", database=host.address)
    assert (done.returncode, "Did you mean NoteWritten?" in done.stderr) == (2, True)


def test_a_time_is_printed_in_the_local_zone_and_finds_its_event(new_host):
    start, ticks = datetime(2026, 3, 1, 19, 4, 11, tzinfo=UTC), count(1)
    host = new_host(clock=lambda: start + timedelta(milliseconds=7 * next(ticks)))
    table = seated(host.table)
    notes = [table.gm("note", text=text).position for text in ("One", "Two")]
    # POSIX counts westwards, so this is Tokyo's zone.
    lines = cardledger("log", table.id, "--type", "NoteWritten", database=host.address, TZ="JST-9").stdout
    times = [line.split()[1] for line in lines.splitlines()]
    assert [(time[:20], time[-6:]) for time in times] == [("2026-03-02T04:04:11.", "+09:00")] * 2
    assert [table.get("GM", at_time=time)["position"] for time in times] == notes
    assert [event["position"] for event in table.events(since=times[0], until=times[0])] == notes[:1]
