"""`python -m tests.benchmarks.profile` shows where a command's CPU time goes, in one thread and on SQLite."""

import io
import secrets
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from unittest import mock

from werkzeug.test import EnvironBuilder

from api import service
from api.http.routes import commands
from domain.ledger.store.log import Log
from domain.ledger.writing import writer
from domain.ledger.writing.environment import Environment
from domain.ledger.writing.writer import Writer
from tests.benchmarks import baselines
from tests.benchmarks.campaigns import Player, played
from tests.support.tables import Host

COMMANDS = 3_000
STEPS = [
    ("Checking the body", commands, "parse"),
    ("Catching up, and looking for the key", Writer, "_catch_up"),
    ("Copying the state", Environment, "referee"),
    ("The rules", commands, "submit"),
    ("Sealing", writer, "sealed"),
    ("The commit", Log, "append"),
    ("Index, tree and snapshots", service, "update_derived_data"),
    ("Filtering and telling the events", commands, "open_entry"),
    ("Filtering and telling the events", commands, "event_view"),
]


def cpu_seconds(app, script):
    base = EnvironBuilder(method="POST", content_type="application/json").get_environ()
    began = time.thread_time()
    for token, path, body, _ in script:
        headers = {"HTTP_AUTHORIZATION": f"Bearer {token}", "HTTP_IDEMPOTENCY_KEY": secrets.token_hex(16)}
        request = {"PATH_INFO": path, "wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
        assert b'"position"' in b"".join(app(base | headers | request, lambda *_: None))
    return time.thread_time() - began


def timed(spent, name, function):
    def wrapper(*arguments):
        began = time.thread_time()
        result = function(*arguments)
        spent[name] += time.thread_time() - began
        return result

    return wrapper


with tempfile.TemporaryDirectory() as folder, closing(Host(Path(folder, "ours.db"))) as host:
    script, spent = Player(played(host, 1_000)).script(COMMANDS), Counter()
    with ExitStack() as stack:
        for name, owner, attribute in STEPS:
            stack.enter_context(
                mock.patch.object(owner, attribute, timed(spent, name, getattr(owner, attribute)))
            )
        total = cpu_seconds(host.app, script)
    spent["Flask, the token and the rest"] = total - spent.total()
    with mock.patch.dict("os.environ", CARDLEDGER_DATABASE=str(Path(folder, "bare.db"))):
        bare = cpu_seconds(baselines.bare_app(), script)
    print("| Step | µs |\n|---|--:|")
    for name, seconds in [*spent.most_common(), ("**A command**", total), ("**The bare route**", bare)]:
        print(f"| {name} | {seconds / COMMANDS * 1e6:.0f} |")
