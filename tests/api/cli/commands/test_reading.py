import json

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
