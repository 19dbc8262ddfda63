"""docs/api.md says what the server does."""

import re

import msgspec

from api.http.app import ROUTES
from api.http.config import HttpConfig
from api.http.openapi.operations import template
from domain import limits
from projections.games import GAMES
from tests.support.server import ROOT

PAGE = (ROOT / "docs/api.md").read_text("utf-8")


def rows(heading):
    """The cells of the first table under a heading."""
    table = re.search(rf"^#+ {heading}.*?\n\|---[^\n]*\n(.*?)(\n\n|\Z)", PAGE, re.M | re.S)[1]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]


def test_every_limit_is_stated_and_served(host):
    stated = {name.strip("`"): int(most.replace(",", "")) for name, most, _ in rows("Limits")}
    assert stated == {name.lower(): value for name, value in vars(limits).items() if name.isupper()}
    assert host.client.get("/v1/limits").json["limits"] == stated


def test_every_setting_is_stated_with_its_default():
    stated = {name.strip("`"): default for name, default, _ in rows("Caching")}
    defaults = msgspec.to_builtins(HttpConfig())
    assert stated == {name: "none" if value == "" else f"{value:,}" for name, value in defaults.items()}


def test_every_route_is_listed():
    listed = {route for cells in rows("Routes") for route in re.findall("`(.*?)`", cells[0])}
    served = {
        f"{route.method} {template(route.path)}".replace("/v1/campaigns/{campaign}", "{c}")
        for routes in ROUTES.values()
        for route in routes.all
        if route.documented
    }
    assert listed == served | {"POST {c}/commands/{name}", "POST {c}/previews/{name}"}


def test_every_common_command_is_listed_with_its_sender_and_fields():
    rulebook = GAMES["fated-hand"].rulebook
    commands = {name: kind for name, kind in rulebook.commands.items() if "." not in name}
    listed = {name.strip("`"): (who, fields) for name, who, fields, _ in rows("In every game")}
    assert listed.keys() == commands.keys()
    for name, (who, fields) in listed.items():
        assert who.lower() == commands[name].sender
        own = {
            f"`{field.encode_name}`" if field.required else f"[`{field.encode_name}`]"
            for field in msgspec.structs.fields(commands[name])
            if field.name not in ("expected_position", "drawn", "rolled")
        }
        stated = set(re.findall(r"\[?`\w+`\]?", fields))
        assert stated <= own if "the game's fields" in fields else stated == own, name
