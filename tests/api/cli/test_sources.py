import pytest

from api.cli.sources import find_campaign_id
from domain.refusals import Refusal
from tests.support.server import cardledger


@pytest.mark.parametrize("command", ["campaigns", "key", "log x", "verify x", "export x", "rebuild"])
def test_a_mistyped_database_is_named_and_not_made(tmp_path, command):
    done = cardledger(*command.split(), database=tmp_path / "typo.db")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"There is no database at {tmp_path / 'typo.db'}." in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_campaign_is_still_found_by_its_name_once_it_has_a_fork(host):
    table = host.table()
    fork = table.request("GM", "POST", f"{table.path}/forks", json={})["id"]
    found = {name: find_campaign_id(host.service, name) for name in ("a test", "A test (", fork, fork[:8])}
    assert found == {"a test": table.id, "A test (": fork, fork: fork, fork[:8]: fork}
    with pytest.raises(Refusal, match=rf"could be any of .*{fork} \(A test \(fork\)\)"):
        find_campaign_id(host.service, "A t")


def test_an_empty_name_finds_no_campaign(host):
    host.table()
    with pytest.raises(Refusal, match="No campaign"):
        find_campaign_id(host.service, "")
