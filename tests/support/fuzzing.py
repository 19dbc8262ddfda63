"""Schemathesis hooks that aim its requests at one real campaign, so that they get past the first look-up."""

import json
import os

import httpx
import schemathesis
from hypothesis import strategies

TARGET = json.loads(os.environ["CARDLEDGER_TEST_FUZZ_TARGET"])

for name, values in TARGET["formats"].items():
    schemathesis.openapi.format(name, strategies.sampled_from(values))

_gm = httpx.Client(base_url=TARGET["url"], headers=TARGET["headers"], trust_env=False)


@schemathesis.hook
def after_call(context, case, response):
    """Put back what would turn every later command away."""
    command = case.path.rpartition("/")[2]
    if command == "close-campaign":
        _gm.post("/commands/reopen-campaign")
    if response.status_code == 200 and command in ("end-session", "retire-character"):
        _gm.post("/commands/start-session")
        _gm.post("/commands/rewind", json={"to": TARGET["position"], "reason": "Play on"})
