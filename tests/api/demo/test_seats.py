import pytest

from api.demo.campaigns import add_demos
from api.demo.seats import demo_key
from projections.games.hand_of_exhaustion import PRESENTATION


@pytest.fixture
def host(new_host):
    return new_host(games=[PRESENTATION])


def get(host, path, token):
    return host.client.get(path, headers={"Authorization": f"Bearer {token}"})


def test_the_demos_key_opens_its_seats_and_nothing_else(host):
    own, key = host.table("hand-of-exhaustion"), demo_key(host.service)
    add_demos(host.service)
    add_demos(host.service)
    (demo,) = get(host, "/v1/demo", key).json["campaigns"]
    assert [(seat["name"], seat["characters"]) for seat in demo["seats"][:2]] == [
        ("GM", []),
        ("Ines", ["Odile Marsh"]),
    ]
    for seat in demo["seats"]:
        assert get(host, f"/v1/campaigns/{demo['id']}/me", seat["token"]).json["name"] == seat["name"]
    assert get(host, "/v1/demo", demo["seats"][0]["token"]).status_code == 401
    assert [get(host, path, key).status_code for path in ("/v1/campaigns", own.path)] == [401, 401]
