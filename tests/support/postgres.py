"""A throw-away PostgreSQL cluster, from the installed binaries."""

import glob
import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest


def lacking(reason):
    """Skip the test or, where CARDLEDGER_TEST_STRICT demands every part, fail it."""
    (pytest.fail if os.environ.get("CARDLEDGER_TEST_STRICT") else pytest.skip)(reason)


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def binaries():
    found = [shutil.which("initdb"), *sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb"), reverse=True)]
    return next((Path(path).resolve().parent for path in found if path), None)


class Cluster:
    def __init__(self, durable=False):
        self.binaries = binaries()
        if self.binaries is None:
            lacking("PostgreSQL is not installed (no initdb), and CARDLEDGER_TEST_DATABASE is not set.")
        self.folder = Path(tempfile.mkdtemp(prefix="cardledger-pg-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        self.options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={'on' if durable else 'off'}"
        self._run(
            "initdb", "--username=postgres", "--auth=trust", "--no-sync", "--encoding=UTF8", "--no-locale"
        )
        self.start()

    def _run(self, program, *arguments):
        command = [self.binaries / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", self.options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    @property
    def running(self):
        return (self.folder / "data" / "postmaster.pid").exists()

    def remove(self):
        if self.running:
            self.stop()
        shutil.rmtree(self.folder)


@contextmanager
def scratch_database(server_url, options=""):
    name = f"cardledger_test_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {options}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(server_url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
