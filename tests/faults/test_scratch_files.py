"""A process that is stopped in the middle of a long job leaves no file behind."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.archives import export_full, played
from tests.support.load import eventually
from tests.support.server import ROOT

pytestmark = pytest.mark.skipif(not os.path.isdir("/proc"), reason="Open files are found through /proc.")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


def start(host, folder, *arguments):
    environment = os.environ | {"CARDLEDGER_DATABASE": host.address, "TMPDIR": str(folder)}
    command = [sys.executable, "-m", "api", *map(str, arguments)]
    return subprocess.Popen(command, env=environment, cwd=ROOT, stdin=subprocess.PIPE)


def test_a_backup_that_is_told_to_stop(new_host, new_address, folder):
    host = new_host(new_address("postgres"))
    host.table()
    with host.ledger.store.database.transaction() as transaction:
        # The backup waits here, with its file half written.
        transaction.run("LOCK TABLE events")
        with start(host, folder, "backup", folder) as process:
            eventually(lambda: list(folder.glob(".unfinished-*/*.db")), 60)
            process.terminate()
            assert process.wait(30) == 128 + signal.SIGTERM
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_an_import_that_is_stopped_or_killed(host, folder, stop):
    table = played(host.table())
    for _ in range(150):
        table.gm("note", text="🂡" * 10_000)
    text = export_full(table).encode()
    with start(host, folder, "import", "-") as process:
        # It returns once all but the pipe's buffer has been read.
        process.stdin.write(text[:-1_000])
        files = Path(f"/proc/{process.pid}/fd")
        eventually(lambda: any(str(folder) in os.path.realpath(file) for file in files.iterdir()), 60)
        process.send_signal(stop)
        # Python acts on a signal that falls between two reads of a line only once the second has returned.
        process.communicate(timeout=30)
        assert process.returncode == (128 + stop if stop == signal.SIGTERM else -stop)
    assert list(folder.iterdir()) == []
    assert host.ledger.store.log.campaigns() == [table.id]
