"""The guide's commands and page, and the example bot, run against the real server."""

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

import httpx
from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.postgres import free_port, lacking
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
    with Server(new_address(), CARDLEDGER_WEBHOOK_ORIGINS="http://127.0.0.1:9000") as server:
        environment = os.environ | {"URL": server.url, "CARDLEDGER_HOST_TOKEN": HOST_TOKEN, "no_proxy": "*"}
        script = "\n".join(blocks("sh"))
        ran = subprocess.run(["sh", "-ec", script], env=environment, capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stderr) == (0, "")
    piles, refusal = (json.loads(line) for line in ran.stdout.splitlines() if line.startswith("{"))
    shown = json.loads(blocks("json")[0])
    assert (len(piles["hand"]), piles["deck"]) == (len(shown["hand"]), shown["deck"])
    assert "Kael burns " in ran.stdout
    assert refusal["status"] == 409
    assert re.search(".*".join(map(re.escape, re.split(" … ?", blocks("text")[0]))), ran.stdout)
    assert ran.stdout.splitlines()[-1].startswith("wh-")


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
        table.key("kael", "read")
        page.goto(f"{origin}/hand.html#server={server.url}&token={table.tokens['read']}")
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

    def number_of(self, label):
        return re.search(rf"^(\d+)\. {label}", self.until("Reply with"), re.M)[1]


@contextmanager
def bot(server, url, token):
    command = [sys.executable, "-I", "-X", "utf8", ROOT / "docs/examples/bot.py", server.url, url]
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


def test_the_example_bot_is_called_for_its_turn_and_plays_it_with_a_key(new_address):
    url = f"http://127.0.0.1:{free_port()}"
    with Server(new_address(), CARDLEDGER_WEBHOOK_ORIGINS=url) as server:
        table = seated(server)
        table.key("kael", "play")
        with bot(server, url, table.tokens["play"]) as chat:
            chat.until("Reply with")
            table.gm("start-round")
            chat.type(chat.number_of("Activate"))
            burn, card = chat.number_of("Burn"), table.cards("kael")[-1]["name"]
            chat.type("999")
            chat.until("Refused: Choose from 1 to")
            table.gm("amend-character", character="kael", name="Kael \x1b[2J")
            chat.type(burn)
            chat.until("Refused: The campaign is at position")
            chat.type("")
            chat.type(f'{chat.number_of("Burn")} card="{card}"')
            assert "\x1b" not in chat.until(f"burns {card}")
            assert table.events(type="CardBurned")[0]["via"] == "play"
            assert httpx.post(url, json={"type": "campaign.turn"}, trust_env=False).status_code == 401
        with bot(server, url, "cl_wrong") as chat:
            chat.until("This token is unknown")
            assert chat.process.wait() == 1


def test_the_example_bot_takes_its_own_labels_and_keeps_a_spending_a_spending(new_address):
    url = f"http://127.0.0.1:{free_port()}"
    with Server(new_address(), CARDLEDGER_WEBHOOK_ORIGINS=url) as server:
        table = seated(server)
        table.gm("adjust-item", character="kael", name="King's coin", amount=9)
        table.key("kael", "play")
        with bot(server, url, table.tokens["play"]) as chat:
            chat.type(f"{chat.number_of('Spend')} name=King's coin amount=2")
            chat.type(f"{chat.number_of('Give an item')} to=The stash count=3")
            chat.until("Reply with")
        view = table.get("kael")
        assert [view["characters"]["kael"]["items"][0]["count"], view["stash"][0]["count"]] == [4, 3]
