"""The shipped nginx configuration, with TLS, in front of two servers on one PostgreSQL."""

import json
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from api.demo.stage import Refused
from tests.support.load import Load, eventually, seated_table
from tests.support.postgres import free_port, lacking
from tests.support.server import ROOT, RemoteClient, Server
from tests.support.streams import Listener

MAIN = """
daemon off; master_process off; pid {0}/nginx.pid; error_log {0}/error.log;
events {{}}
http {{
    client_body_temp_path {0}/body; proxy_temp_path {0}/proxy; fastcgi_temp_path {0}/fastcgi;
    uwsgi_temp_path {0}/uwsgi; scgi_temp_path {0}/scgi;
    include {0}/site.conf;
}}
"""
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


@contextmanager
def nginx(folder, servers):
    """Yields a client that trusts only this proxy's certificate. Only ports and paths are changed."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or lacking("No nginx.")
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    site, port = (ROOT / "deploy" / "nginx.conf").read_text(), free_port()
    for shipped, local in {
        "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{server.port};" for server in servers),
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/letsencrypt/live/cardledger.example": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert shipped in site
        site = site.replace(shipped, local)
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(MAIN.format(folder))
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    with (
        subprocess.Popen([program, "-e", folder / "error.log", "-c", folder / "nginx.conf"]) as process,
        httpx.Client(
            base_url=f"https://127.0.0.1:{port}", verify=trust, timeout=30, trust_env=False
        ) as https,
    ):

        def is_ready():
            assert process.poll() is None, (folder / "error.log").read_text()
            with suppress(httpx.ConnectError):
                return https.get("/readyz").is_success

        try:
            eventually(is_ready)
            yield https
        finally:
            process.terminate()


@pytest.fixture
def servers(new_address):
    address, settings = new_address("postgres"), {"CARDLEDGER_TRUSTED_PROXIES": "1"}
    with Server(address, **settings) as one, Server(address, **settings) as two:
        yield one, two


def test_two_servers_serve_one_campaign_and_either_may_die(servers):
    one, two = servers
    table = seated_table(one, 4)
    with Listener(one, table, "GM") as on_one, Listener(two, table, "GM") as on_two:
        with Load(table, one, two) as load:
            load.await_answers(60)
            heard = on_two.events(load.first + 100)
            assert on_one.events(load.first + 100) == heard
            two.kill()
            load.await_answers(30)
        with Listener(one, table, "GM", Last_Event_ID=str(heard[-1]["position"])) as resumed:
            assert heard + resumed.events(table.head) == table.events(after=load.first)
    load.audit(one)


def test_a_stream_passes_through_nginx_as_it_happens_and_outlives_a_server(servers, tmp_path):
    table = seated_table(servers[0], 1)
    with nginx(tmp_path, servers) as https:
        table.client = RemoteClient(https)
        ticket = table.request("c0", "POST", f"{table.path}/stream-tickets")["ticket"]
        url = f"{table.path}/stream?ticket={ticket}"

        def heard(response):
            return (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))

        with https.stream("GET", url) as response:
            assert response.headers["Strict-Transport-Security"]
            events = heard(response)
            for text in ("One", "Two", "Three"):
                position = table.gm("note", text=text).position
                assert next(events)["data"]["text"] == text
            eventually(lambda: any('/stream"' in server.output for server in servers))
            (serving,) = [server for server in servers if '/stream"' in server.output]
            assert serving.stop() == 0
            assert list(events) == []
        table.gm("note", text="Meanwhile")
        for _ in servers:
            with https.stream("GET", url, headers={"Last-Event-ID": str(position)}) as response:
                assert next(heard(response))["data"]["text"] == "Meanwhile"

        with pytest.raises(Refused, match="413 too-large"):
            table.gm("note", text="x" * 1_100_000)
        export = table.request("GM", "POST", f"{table.path}/export/full")
        assert table.request("host", "POST", "/v1/campaigns/import", data=export)["id"] != table.id
        for server in servers:
            server.kill()
        assert https.get(url).status_code == 502
    logs = "".join(file.read_text() for file in tmp_path.glob("*.log"))
    assert f"{table.path}/stream 502" in logs
    assert ticket not in logs
