"""A built wheel, installed away from the checkout, serves the demo with its page and its docs."""

import re
import shutil
import subprocess
import sys

from tests.support.server import ROOT, Server


def test_the_wheel_holds_all_that_the_demo_needs(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in ("api", "domain", "projections"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, source], check=True
    )
    (wheel,) = tmp_path.glob("cardledger-*.whl")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, wheel], check=True
    )

    def files(folder):
        found = (path for name in ("api", "domain", "projections") for path in (folder / name).rglob("*"))
        return {path.relative_to(folder) for path in found if path.is_file() and path.suffix != ".pyc"}

    assert files(source) == files(site)
    with Server(tmp_path / "demo.db", "--demo", cwd=site) as server:
        links = re.findall(r"#campaign=(\w+)&token=(\S+)", server.output)
        assert len(dict(links)) == 4
        for campaign, token in dict(links).items():
            headers = {"Authorization": f"Bearer {token}"}
            report = server.http.get(
                f"/v1/campaigns/{campaign}/sessions/1/report?format=html", headers=headers
            )
            assert report.status_code == 200
        for page in ("/", "/docs"):
            assets = re.findall(r'(?:src|href)="(?!data:|#)([^"]+)"', server.http.get(page).text)
            assert assets
            assert {server.http.get(asset).status_code for asset in assets} == {200}
        assert server.http.get("/openapi.json").json()["openapi"].startswith("3.1")
