"""`python -m tests.benchmarks.archives` prints the table in docs/archives.md. It needs Linux."""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from multiprocessing import Process
from pathlib import Path

from domain.campaign.requests import submit
from domain.ledger.log.sealing import sealed

ROOT = Path(__file__).parents[2]


def play(database, events):
    """Hand of Exhaustion: three characters take tests in turn, and rest for the night after every fourth."""
    # Imported here: a command's peak memory counts that of the process which started it.
    import msgspec

    from domain.refusals import Refusal
    from tests.support.tables import Host

    with closing(Host(database)) as host:
        table, ledger = host.table("hand-of-exhaustion"), host.ledger
        for ready in table.request("GM", "GET", f"/v1/games/{table.game}")["ready_made"]:
            table.add(ready["id"], **ready)
        table.gm("start-session")
        campaign, past, batch = table.campaign, table.past, []
        state, rulebook = campaign.state, campaign.rulebook
        turn = [("test", {"target": 8}), ("consequence", {"kind": "twist"})] * 4 + [
            ("rest", {"kind": "overnight"})
        ]
        commands = [
            msgspec.convert(body | {"character": character}, rulebook.commands[f"{table.game}.{verb}"])
            for character in state.play.characters
            for verb, body in turn
        ]
        while state.position < events:
            before = state.position
            for command in commands:
                ref = ledger.environment.referee(
                    past, state, table.members["GM"], rulebook.names[type(command)]
                )
                with suppress(Refusal):
                    submit(ref, command)
                    state = ref.state
                    batch += sealed(campaign.id, ref.events, ledger.environment.entropy)
            assert state.position > before, "The table is stuck"
            if len(batch) > 5_000 or state.position >= events:
                ledger.store.log.append(batch)
                batch = []
        print(f"Played {state.position} events.", flush=True)


def cardledger(database, *arguments):
    """Run the command, and return its output with what it used."""
    environment = os.environ | {"CARDLEDGER_DATABASE": str(database)}
    command = [sys.executable, "-m", "api", *map(str, arguments)]
    with subprocess.Popen(command, env=environment, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, output
    return output, usage


def measure(label, database, *arguments):
    _, usage = cardledger(database, *arguments)
    print(
        f"| {label} | {usage.ru_maxrss * 1024 / 1e6:.0f} MB | {usage.ru_utime + usage.ru_stime:.0f} s |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        source, target, file = (Path(scratch, name) for name in ("source.db", "target.db", "full.jsonl"))
        player = Process(target=play, args=(source, options.events))
        player.start()
        player.join()
        campaign = cardledger(source, "campaigns")[0].split()[0]
        print("| Command | Peak memory | Processor time |\n|---|---|---|")
        measure("`export`, from SQLite", source, "export", campaign, "-o", file)
        measure("`verify` of that file", target, "verify", file)
        measure("`import`, into SQLite", target, "import", file)
        print(f"\nThe archive has {file.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
