"""The page's files, and QR codes."""

from io import BytesIO

import pytest
import segno


def test_the_page_is_served_under_a_strict_policy(host):
    page = host.client.get("/", buffered=True)
    policy = page.headers["Content-Security-Policy"]
    assert page.mimetype == "text/html"
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


def test_a_script_is_checked_again_before_each_use(host):
    script = host.client.get("/web/main.js", buffered=True)
    assert (script.mimetype, script.headers["Cache-Control"]) == ("text/javascript", "no-cache")
    again = host.client.get("/web/main.js", headers={"If-None-Match": script.headers["ETag"]}, buffered=True)
    assert again.status_code == 304


@pytest.mark.parametrize("path", ["/web/missing.js", "/web/css", "/web/../service.py", "/web/%00.js"])
def test_nothing_else_is_served(host, path):
    assert host.client.get(path).json["code"] == "not-found"


def qr_code(host, token, text):
    return host.client.post("/v1/qr-codes", json={"text": text}, headers={"Authorization": f"Bearer {token}"})


@pytest.mark.parametrize(
    "text", ["http://table.example/#campaign=1&token=2", "🂡" * 700], ids=["link", "longest"]
)
def test_a_qr_code_holds_its_text(host, text):
    expected = BytesIO()
    segno.make_qr(text.encode()).save(expected, kind="svg", scale=8, light="#fff")
    for token in (host.token, host.table().tokens["GM"]):
        answer = qr_code(host, token, text)
        assert (answer.data, answer.headers["Cache-Control"]) == (expected.getvalue(), "no-store")


def test_a_qr_code_needs_a_token_and_a_text_that_fits(host):
    assert qr_code(host, "nobody", "text").status_code == 401
    assert qr_code(host, host.token, "x" * 701).status_code == 422
