import pytest

from domain.engine.secrecy import EVERYTHING
from tests.support.archives import Forgery, export, export_full, fork, imported, played, verify
from tests.support.casts import ready_made


@pytest.fixture
def table(new_table):
    return played(new_table())


def chance_of(table):
    """Every secret and seed that the campaign has used."""
    events = list(table.campaign.read(EVERYTHING, 0, table.head))
    secrets = [event.fact.secret for event in events if event.type == "SecretRenewed"]
    return secrets, [event.chance.seed for event in events if event.chance]


def test_a_fork_names_its_parent_and_leaves_its_play_alone(new_host, address):
    table = played(new_host(address).table())
    at, play = table.events(type="CardPlayed")[1]["position"], table.campaign.state.play
    branch = fork(table, at=at, name="What if")
    view = branch.get("kael")
    assert (view["name"], view["parent"]) == ("What if", {"id": table.id, "position": at})
    assert view["characters"] == table.get("kael", at=at)["characters"]
    assert branch.events("kael")[:at] == table.events("kael")[:at]
    assert (
        branch.get("kael", "/checkpoint", at=at).split()[2]
        == table.get("kael", "/checkpoint", at=at).split()[2]
    )
    branch.do("mira", "draw")
    assert table.campaign.state.play == play
    record = table.events("mira")[-1]
    assert record["data"] == {"fork": branch.id, "name": "What if", "at": at, "keep_order": False}
    assert "can learn from it every hand" in record["text"]


def test_tokens_belong_to_one_side_and_only_the_gm_forks(table):
    branch = fork(table)
    with table.refusing(status=404):
        table.request("GM", "GET", branch.path)
    with table.refusing(status=404):
        branch.request("kael", "GET", table.path)
    with table.refusing(status=403):
        table.request("kael", "POST", f"{table.path}/forks", json={})
    with table.refusing(status=404):
        fork(table, at=table.head + 1)


def test_decks_are_reshuffled_and_so_is_any_inherited_order_that_a_rewind_reaches(table):
    head, deck = table.head, table.deck("mira")
    branch = fork(table)
    assert branch.deck("mira") != deck
    assert sorted(branch.deck("mira")) == sorted(deck)
    assert branch.gm("rewind", to=head).types == ["Rewound", "DeckShuffled", "DeckShuffled"]
    assert branch.deck("mira") != deck


def test_a_full_export_of_a_fork_tells_nothing_of_the_parents_decks(new_table, new_host):
    table = new_table("halcyon-aces", gm_confirms="nothing")
    table.add("mira", **ready_made(table) | {"perks": ["resonant-soul"]})
    table.gm("start-session")
    # The perk moves a card within the deck, which tells of the deck's order.
    while not table.events(type="CardCycled"):
        table.do("mira", "check", stat="body", dc=9)
        table.do("mira", "play", card=table.cards("mira", "drawn")[0]["id"])
    secrets, seeds = chance_of(table)
    branch = fork(table)
    text = export_full(branch)
    assert not [secret for secret in secrets + seeds if secret in text]
    cycled = Forgery(text).find("CardCycled")["sealed"][0]
    assert (cycled["audience"], "content" in cycled) == ("seeds:mira", False)
    assert verify(text).failures == []
    assert sorted(imported(branch, new_host(), text).deck("mira")) == sorted(table.deck("mira"))


def test_keep_order_keeps_the_decks_says_so_and_gives_the_parent_a_fresh_secret(table):
    (secret,), _ = chance_of(table)
    deck = table.deck("mira")
    branch = fork(table, keep_order=True)
    assert branch.deck("mira") == table.deck("mira") == deck
    assert branch.do("mira", "draw").events[0]["moves"] == table.do("mira", "draw").events[0]["moves"]
    assert "the order of every deck" in table.events("mira", type="ForkTaken")[0]["text"]
    assert secret not in export_full(branch)
    assert table.campaign.state.record.seeds.secret != secret
    assert verify(export(table, "mira")).failures == []


def test_a_fork_neither_unseals_nor_keeps_the_order_of_what_it_inherited(table):
    head = table.head
    branch = fork(table)
    with branch.refusing(code="inherited"):
        branch.gm("unseal", **{"from": head})
    with branch.refusing(code="inherited"):
        fork(branch, at=head, keep_order=True)
    branch.gm("unseal", **{"from": head + 1})
    assert verify(export(branch, "kael")).shuffles.verified == 2


def test_a_fork_keeps_what_the_parent_had_unsealed(table):
    table.gm("unseal", **{"from": 1})
    findings = verify(export(fork(table), "kael"))
    assert (findings.failures, findings.shuffles.verified) == ([], 3)


def test_every_position_forks_at_the_end_of_its_command(table):
    events = table.events()
    for event in events:
        last = max(e["position"] for e in events if e["command"] == event["command"])
        branch = fork(table, at=event["position"])
        assert branch.get("GM")["parent"]["position"] == last
        assert verify(export(branch, "GM")).failures == []


def test_a_gm_who_joined_later_runs_the_fork(table):
    at = table.head
    table.join("Successor", "gm")
    answer = table.request("Successor", "POST", f"{table.path}/forks", json={"at": at})
    headers = {"Authorization": f"Bearer {answer['token']}"}
    me = table.client.get(f"/v1/campaigns/{answer['id']}/me", headers=headers).json
    assert (me["name"], me["role"]) == ("Successor", "gm")
    full = table.client.post(f"/v1/campaigns/{answer['id']}/export/full", headers=headers).text
    assert "Successor" in imported(table, table.host, full).members


@pytest.mark.parametrize("member", ["GM", "kael"])
def test_the_example_of_unseal_opens_nothing_in_a_fork(table, member):
    branch = fork(table)
    positions = range(1, branch.head + 1)

    def public():
        return [branch.get("GM", at=at, **{"as": "public"})["characters"] for at in positions]

    before = public()
    (offered,) = [action for action in branch.actions(member) if action["command"] == "unseal"]
    branch.send(member, "unseal", **offered["example"])
    assert public() == before
