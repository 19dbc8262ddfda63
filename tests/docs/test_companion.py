"""The guide's commands and page, and the example client, run against the real server."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread, Timer

from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.postgres import lacking
from tests.support.server import HOST_TOKEN, ROOT, Server

GUIDE = (ROOT / "docs/companion.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.M | re.S)


def seated(server):
    table = server.table("fated-hand")
    table.add("kael")
    table.gm("start-session")
    return table


def test_the_guides_commands_do_what_it_says(new_address):
    if not all(map(shutil.which, ["sh", "curl", "jq"])):
        lacking("The guide needs sh, curl and jq.")
    with Server(new_address()) as server:
        environment = os.environ | {"URL": server.url, "CARDLEDGER_HOST_TOKEN": HOST_TOKEN, "no_proxy": "*"}
        script = "\n".join(blocks("sh"))
        ran = subprocess.run(["sh", "-ec", script], env=environment, capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stderr) == (0, "")
    piles, refusal = (json.loads(line) for line in ran.stdout.splitlines() if line.startswith("{"))
    shown = json.loads(blocks("json")[0])
    assert (len(piles["hand"]), piles["deck"]) == (len(shown["hand"]), shown["deck"])
    assert "Kael burns " in ran.stdout
    assert refusal["status"] == 409
    assert re.search(re.escape(blocks("text")[0]).replace(r"\ …\ ", ".*").replace(r"\ …", ".*"), ran.stdout)


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as files:
        Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{files.server_port}"
        files.shutdown()


def test_the_guides_page_shows_a_live_hand_from_another_origin(new_address, tmp_path):
    (tmp_path / "hand.html").write_text(blocks("html")[0], "utf-8")
    with (
        serving(tmp_path) as origin,
        Server(new_address(), CARDLEDGER_CORS_ORIGINS=origin) as server,
        chromium() as browser,
    ):
        table, page = seated(server), browser.new_page()
        table.gm("start-round")
        page.goto(f"{origin}/hand.html#server={server.url}&token={table.tokens['kael']}")
        for restart in (False, True):
            hand = table.cards("kael")
            expect(page.locator("#hand li")).to_have_text([card["name"] for card in hand], timeout=30_000)
            if restart:
                server.stop()
                server.start()
            move = {"owner": "kael", "from": "hand", "to": "discard", "cards": [hand[0]["id"]]}
            told = table.gm("correct", reason="<b>Dropped</b>", moves=[move]).events[-1]["text"]
            expect(page.locator("#latest")).to_have_text(told, timeout=30_000)
        expect(page.locator("#hand li")).to_have_count(len(hand) - 1)


class Terminal:
    def __init__(self, process):
        self.process, self.lines = process, []

    def until(self, words):
        """The lines up to the next one that has these words."""
        start = len(self.lines)
        for line in self.process.stdout:
            self.lines.append(line)
            if words in line:
                return "".join(self.lines[start:])
        raise AssertionError(f"It never said {words}:\n{''.join(self.lines)}")

    def type(self, text):
        print(text, file=self.process.stdin, flush=True)

    def choose(self, label):
        self.type(re.search(rf"(\d+)\. [^\n]*{label}", self.until("Type a number"))[1])


@contextmanager
def companion(server, token):
    # Isolated and with no site packages, it has only the standard library.
    command = [sys.executable, "-I", "-S", "-X", "utf8", ROOT / "docs/examples/companion.py", server.url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    environment = os.environ | {"CARDLEDGER_TOKEN": token, "no_proxy": "*"}
    with subprocess.Popen(command, env=environment, encoding="utf-8", **pipes) as process:
        watchdog = Timer(90, process.kill)
        watchdog.start()
        try:
            yield Terminal(process)
        finally:
            watchdog.cancel()
            process.kill()


def test_the_example_client_plays_and_follows_across_a_restart(new_address):
    with Server(new_address()) as server:
        table = seated(server)
        table.gm("start-round")
        table.do("kael", "activate")
        start, hand = table.head, table.cards("kael")
        with companion(server, table.tokens["kael"]) as terminal:
            terminal.until(f"Kael's hand: {', '.join(card['name'] for card in hand)}")
            terminal.until("Type a number")
            terminal.type("999")
            terminal.until("Refused: Choose from 1 to")
            terminal.choose("Burn")
            second = re.search(", 2 (.*?)[,.]", terminal.until("card: "))[1]
            terminal.type("2")
            terminal.until(f"Kael burns {second}")
            assert [card["name"] for card in table.cards("kael", "active")] == [second]

            server.stop()
            server.start()
            head = table.gm("note", text="Back \x1b[2Jagain").position
            assert "\x1b" not in terminal.until("2Jagain")
            heard = [int(line[1:].split()[0]) for line in terminal.lines if line.startswith("#")]
            assert heard == list(range(start + 1, head + 1))
            terminal.type("q")
            assert terminal.process.wait() == 0
        with companion(server, "cl_wrong") as terminal:
            terminal.until("This token is unknown")
            assert terminal.process.wait() == 1
