"""What can be checked of the deployment's files without a Docker engine or a running systemd."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from api.cli.commands.serve import serve
from api.http.config import HttpConfig
from tests.support.server import ROOT, Server

DEPLOY = ROOT / "deploy"


def instruction(name):
    """The arguments of the Dockerfile's last such instruction."""
    text = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "")
    return json.loads(re.findall(rf"^{name} .*?(\[.*\])$", text, re.MULTILINE)[-1])


def serve_options(arguments):
    assert arguments[0] == "serve"
    return serve.make_context("serve", arguments[1:]).params


def test_the_images_health_check_follows_readiness(new_host, new_address):
    port = serve_options(instruction("CMD"))["port"]
    _, *arguments = instruction("HEALTHCHECK")
    assert str(port) in arguments[-1]
    with Server(new_address()) as server:
        check = [sys.executable, *(argument.replace(str(port), str(server.port)) for argument in arguments)]
        assert subprocess.run(check).returncode == 0
        database = new_host(server.database).ledger.store.database
        database.write("UPDATE installation SET value = '99' WHERE name = 'schema'")
        assert subprocess.run(check).returncode == 1
        assert "schema version 99" in server.http.get("/readyz").json()["detail"]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed.")
def test_systemd_accepts_the_units(tmp_path):
    program = "/opt/cardledger/bin/cardledger"
    for unit in DEPLOY.glob("cardledger*"):
        # It checks that the program exists.
        (tmp_path / unit.name).write_text(unit.read_text().replace(program, sys.executable))
    checked = subprocess.run(
        ["systemd-analyze", "verify", *tmp_path.iterdir()], capture_output=True, text=True
    )
    assert (checked.returncode, "cardledger" in checked.stderr) == (0, False), checked.stderr
    (started,) = re.findall(f"ExecStart={program} (.*)", (DEPLOY / "cardledger.service").read_text())
    options = serve_options(shlex.split(started))
    assert f"server {options['host']}:{options['port']};" in (DEPLOY / "nginx.conf").read_text()


@pytest.mark.parametrize("name", ["cardledger.service", "cardledger-backup.service"])
def test_a_unit_has_a_home_in_which_libpq_may_look_for_certificates(name):
    unit = (DEPLOY / name).read_text()
    (state,) = re.findall(r"^StateDirectory=(\S+)", unit, re.MULTILINE)
    assert f"\nEnvironment=HOME=/var/lib/{state}\n" in unit


def test_compose_accepts_its_file_only_with_both_secrets():
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(compose[0]) or subprocess.run([*compose, "version"], capture_output=True).returncode:
        pytest.skip("Docker Compose is not installed.")

    def config(**secrets):
        command = [*compose, "--env-file", os.devnull, "config", "--format", "json"]
        return subprocess.run(command, cwd=DEPLOY, env=os.environ | secrets, capture_output=True, text=True)

    assert "CARDLEDGER_HOST_TOKEN" in config(POSTGRES_PASSWORD="one").stderr
    server = json.loads(config(POSTGRES_PASSWORD="one", CARDLEDGER_HOST_TOKEN="two").stdout)["services"][
        "server"
    ]
    assert [(port["host_ip"], port["target"]) for port in server["ports"]] == [
        ("127.0.0.1", serve_options(server["command"])["port"])
    ]


def test_the_docs_name_every_variable():
    source = "".join(file.read_text() for file in (ROOT / "api").rglob("*.py"))
    variables = {*HttpConfig.__struct_encode_fields__, *re.findall(r"CARDLEDGER_[A-Z_]+", source)}
    page = "".join((ROOT / "docs" / name).read_text() for name in ("deployment.md", "api.md"))
    assert set(re.findall(r"`(CARDLEDGER_[A-Z_]+)`", page)) == variables
