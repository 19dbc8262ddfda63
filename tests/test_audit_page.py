import os
import re
import subprocess
import sys

from tests.support.server import HOST_TOKEN, ROOT, Server

BLOCKS = re.compile(r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)
TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}[+-]\d\d:\d\d")
BREAK = "--- next block ---\n"


def test_the_walk_through_prints_what_the_page_says(new_address):
    blocks = BLOCKS.findall((ROOT / "docs/audit.md").read_text(encoding="utf-8"))
    script = 'set -e -o pipefail\ncardledger() { "$PYTHON" -m api "$@"; }\n'
    script += f"echo {BREAK}".join(commands for commands, _ in blocks)
    with Server(new_address()) as server:
        environment = {
            "URL": server.url,
            "CARDLEDGER_HOST_TOKEN": HOST_TOKEN,
            "CARDLEDGER_DATABASE": server.database,
            "PYTHON": sys.executable,
            "no_proxy": "127.0.0.1",
        }
        done = subprocess.run(
            ["bash", "-c", script], env=os.environ | environment, cwd=ROOT, capture_output=True, text=True
        )
    assert (done.returncode, done.stderr) == (0, "")
    printed = [TIME.sub("", output) for output in done.stdout.split(BREAK)]
    assert printed == [TIME.sub("", shown) for _, shown in blocks]
