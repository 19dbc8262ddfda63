"""Release 1.0 itself, taken from the git history, stores campaigns. Today's server then takes them over."""

import re
import subprocess
import sys
from collections import defaultdict

import pytest

from tests.support import archives, frozen, release
from tests.support.server import HOST_TOKEN, Server, cardledger

pytestmark = pytest.mark.long

READS = ["", "?at=20", "/events?limit=1000", "/members", "/me", "/decks", "/sessions", "/disputes"]


def ask(server, token, method, path, **options):
    answer = server.http.request(method, path, headers={"Authorization": f"Bearer {token}"}, **options)
    assert answer.is_success, (path, answer.text)
    return answer


def without_wording(value):
    if isinstance(value, dict):
        return {name: without_wording(v) for name, v in value.items() if name not in ("text", "waiting_for")}
    return [*map(without_wording, value)] if isinstance(value, list) else value


def answers(server, seats):
    return {
        f"{token} {path}": without_wording(ask(server, token, "GET", f"/v1/campaigns/{id}{path}").json())
        for id, tokens in seats.items()
        for token in tokens
        for path in READS
    }


def play_on(server, id, gm, kept):
    """Use what is new, and see that a checkpoint from before the upgrade still holds."""
    path = f"/v1/campaigns/{id}"

    def send(token, command, **body):
        return ask(server, token, "POST", f"{path}/commands/{command}", json=body).json()

    key = ask(server, gm, "POST", f"{path}/keys", json={"name": "A bot", "scope": "play"}).json()["token"]
    gain = send(key, "adjust-item", name="Zither", amount=5)["position"]
    send(key, "write-page", title="Since the upgrade", text="We found a zither.")
    send(gm, "retcon", edits=[{"position": gain, "body": {"name": "Zither", "amount": 1}}])
    table = ask(server, gm, "GET", path).json()
    assert [item["count"] for item in table["stash"]] == [1]
    assert len(ask(server, gm, "GET", f"{path}/events?q=zither").json()["events"]) >= 2
    send(gm, "erase-member", member=table["members"][-1]["id"])
    findings = archives.verify(ask(server, gm, "GET", f"{path}/export").text, kept)
    assert findings.verified, findings.failures


def test_a_database_a_backup_and_an_export_open_and_play_goes_on(new_address, address, tmp_path):
    old, backup, seats = release.unpacked(tmp_path), tmp_path / "backup.db", defaultdict(list)
    with Server(address, "--demo", cwd=old) as server:
        for id, token in re.findall(r"#campaign=(\w+)&token=(\S+)", server.output):
            seats[id].append(token)
        assert len(seats) == 4
        gms = {id: tokens[0] for id, tokens in seats.items()}
        paths = {id: f"/v1/campaigns/{id}" for id in seats}
        kept = {id: ask(server, gm, "GET", f"{paths[id]}/checkpoint").text for id, gm in gms.items()}
        exports = {id: ask(server, gm, "POST", f"{paths[id]}/export/full").content for id, gm in gms.items()}
        ticket = ask(server, gms[id], "POST", f"{paths[id]}/stream-tickets").json()["ticket"]
        stream, then = f"{paths[id]}/stream?ticket={ticket}", answers(server, seats)
        command = [sys.executable, "-m", "api", "backup", backup]
        subprocess.run(command, cwd=old, env=server.environment, check=True)
        server.stop()

    restored = new_address("postgres" if "://" in address else "sqlite")
    assert cardledger("restore", backup, database=restored).returncode == 0
    for database in (address, restored):
        with Server(database) as server:
            assert list(frozen.differences(then, answers(server, seats))) == []
            with server.http.stream("GET", stream) as opened:
                assert opened.status_code == 200
            for id, gm in gms.items():
                play_on(server, id, gm, kept[id])
                moved = ask(server, HOST_TOKEN, "POST", "/v1/campaigns/import", content=exports[id]).json()
                play_on(server, moved["id"], moved["token"], kept[id])
        with pytest.raises(RuntimeError, match="schema version 2"):
            Server(database, cwd=old).start()
