"""What Cardledger is measured against: a bare Flask route, the library's own Aggregate, and boardgame.io."""

import json
import os
import secrets
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from flask import Flask, request
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool

from domain.engine.secrecy import EVERYTHING
from domain.ledger.store.store import is_postgres
from tests.support.postgres import free_port
from tests.support.server import ROOT

_TABLE = "CREATE TABLE IF NOT EXISTS bare (id TEXT, version BIGINT, state TEXT, PRIMARY KEY (id, version))"


def bare_app():
    """One route, which reads its JSON body and durably commits three rows."""
    address, app = os.environ["CARDLEDGER_DATABASE"], Flask(__name__)
    if is_postgres(address):
        pool = ConnectionPool(address, min_size=1, max_size=8, kwargs={"autocommit": True}, open=True)

        def commit(statement, values=()):
            with pool.connection() as connection:
                connection.execute(statement.replace("?", "%s"), values)
    else:
        lock, connection = (
            threading.Lock(),
            sqlite3.connect(address, isolation_level=None, check_same_thread=False),
        )
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")

        def commit(statement, values=()):
            with lock:
                connection.execute(statement, values)

    commit(_TABLE)

    @app.post("/<path:name>")
    def write(name):
        state, version = json.dumps(request.json).ljust(300), time.time_ns()
        rows = [value for n in range(3) for value in (name.split("/")[2], version + n, state)]
        commit("INSERT INTO bare VALUES (?, ?, ?), (?, ?, ?), (?, ?, ?)", rows)
        return {"position": version}

    return app


@contextmanager
def bare_server(address):
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "granian",
        "--interface=wsgi",
        "--factory",
        "--no-ws",
        "--log-level=error",
    ]
    command += ["--blocking-threads=32", f"--port={port}", f"{__name__}:bare_app"]
    process = subprocess.Popen(command, cwd=ROOT, env=os.environ | {"CARDLEDGER_DATABASE": address})
    try:
        for _ in range(300):
            try:
                httpx.get(f"http://127.0.0.1:{port}/", trust_env=False)
                break
            except httpx.TransportError:
                time.sleep(0.1)
        yield port
    finally:
        process.terminate()
        process.wait()


class LibraryCampaign(Aggregate):
    """It is given the same events, and does less with them: it only moves their cards."""

    def __init__(self):
        self.piles = {}

    @event("Happened")
    def happen(self, what):
        for move in what["moves"]:
            for card in move.get("cards", ()):
                self.piles[move["owner"], card["id"]] = move["to"]


def library_replay(table, address):
    """Store a campaign's events in the library's default way, and return a function that replays them."""
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": address}
    if is_postgres(address):
        options = {"password": secrets.token_hex(4)} | conninfo_to_dict(address)
        settings = {f"POSTGRES_{name.upper()}": value for name, value in options.items()}
        settings["PERSISTENCE_MODULE"] = "eventsourcing.postgres"
    application, aggregate, campaign = Application(settings), LibraryCampaign(), table.campaign
    for happened in campaign.read(EVERYTHING, 1, campaign.head):
        what = msgspec.json.decode(msgspec.json.encode(happened))
        del what["fact"]
        aggregate.happen(what)
    application.save(aggregate)
    return application, lambda: application.repository.get(aggregate.id).version


@contextmanager
def boardgame(folder, lengths):
    """Yields a function that gives boardgame.io an order, and returns the seconds that it took."""
    shutil.copytree(Path(__file__).parent / "boardgame", folder, dirs_exist_ok=True)
    subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=folder, check=True)
    shutil.rmtree(folder / "matches", ignore_errors=True)
    place = ["matches", str(free_port())]
    options = {
        "cwd": folder,
        "text": True,
        "stdout": subprocess.PIPE,
        "env": os.environ | {"NODE_ENV": "production"},
    }
    server = subprocess.Popen(["node", "rival.cjs", "serve", *place, *map(str, lengths)], **options)
    driver = subprocess.Popen(["node", "rival.cjs", "drive", *place], stdin=subprocess.PIPE, **options)

    def order(**what):
        print(json.dumps(what), file=driver.stdin, flush=True)
        return float(driver.stdout.readline())

    try:
        assert server.stdout.readline() == "ready\n"
        yield order
    finally:
        for process in (driver, server):
            process.terminate()
            process.wait()
