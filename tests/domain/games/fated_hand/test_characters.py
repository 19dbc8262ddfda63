import pytest

from domain.cards.card import DeckList
from domain.games.fated_hand.cards import SkillDesign, SkillEffect
from domain.games.fated_hand.starters import BUILT_IN_CONDITIONS, GM_DECK, STARTER_DECKS
from domain.mechanics.effects import steps
from tests.support.fated_hand import AXE, ambush, current, scene, skill


@pytest.mark.parametrize("deck", STARTER_DECKS)
def test_a_starter_deck_is_twenty_sound_cards(deck):
    designs = STARTER_DECKS[deck]
    assert (sum(design.copies for design in designs), DeckList(designs).faults) == (20, {})
    named = {value for design in designs for _, value in steps(design.effects) if isinstance(value, str)}
    assert named <= BUILT_IN_CONDITIONS.keys()


def test_the_players_decks_use_every_ordinary_field_between_them():
    designs = [design for deck, designs in STARTER_DECKS.items() if deck != GM_DECK for design in designs]
    blank = SkillDesign(name="")
    used = {f for f in blank.__struct_fields__ for d in designs if getattr(d, f) != getattr(blank, f)}
    assert used == set(blank.__struct_fields__) - {
        "id",
        "health_cost",
        "reactive_burn",
        "grants_reactive_burn",
    }
    assert {design.exhaust for design in designs} == {"never", "play", "burn", "always"}
    assert {name for d in designs for name, _ in steps(d.effects)} == set(SkillEffect.__struct_fields__)


@pytest.mark.parametrize(
    "abilities", [[AXE, AXE], [{"name": "Parting Blows"}], [{"name": "Free", "cost": 0}]]
)
def test_an_ability_has_its_own_id_and_a_cost(new_table, abilities):
    table = new_table("fated-hand", seed=1)
    with table.refusing(status=422):
        table.gm("add-character", id="kael", name="Kael", abilities=abilities)


def test_an_amendment_changes_the_present_and_not_the_past(new_table):
    table = scene(new_table)
    before = table.head
    table.gm(
        "amend-character",
        character="kael",
        attributes={"wits": 5},
        abilities=[{"name": "Long Bow"}],
        hand_size=6,
        add_cards=[skill("Volley", copies=2)],
    )
    table.gm("start-round", drawn={"kael": ["volley-2"]})
    assert (current(table), table.sheet("kael")["abilities"][0]["id"]) == ("3 2 5 2 1", "long-bow")
    assert table.pile("kael", "hand").endswith("sunder volley-2")
    assert table.get("kael", at=before)["characters"]["kael"]["sheet"]["base"]["wits"] == 2


def test_an_amendment_is_the_cause_only_of_the_attributes_that_it_names(new_table):
    table = scene(new_table)
    (added,) = table.events(type="CharacterAdded")
    amended = table.gm("amend-character", character="kael", attributes={"wits": 5}).position
    causes = {
        e["path"]: e["parts"][0]["positions"] for e in table.get("kael", "/characters/kael")["explanations"]
    }
    assert (causes["current.might"], causes["current.wits"]) == ([added["position"]], [amended])


@pytest.mark.parametrize(("damage", "maximum", "health"), [(0, 14, 14), (3, 14, 7), (3, 5, 5), (10, 14, 0)])
def test_a_new_maximum_health_heals_no_wound(new_table, damage, maximum, health):
    table = scene(new_table)
    if damage:
        table.gm("harm", character="kael", amount=damage)
    table.gm("amend-character", character="kael", health=maximum)
    assert (table.sheet("kael")["health"], table.sheet("kael")["max_health"]) == (health, maximum)


def test_a_unit_has_no_hand_size_of_its_own(new_table):
    table = ambush(new_table)
    with table.refusing(status=422):
        table.gm("amend-character", character="ghoul", hand_size=9)
    assert table.sheet("ghoul")["hand_size"] == 3


def test_every_position_can_be_read_even_inside_a_command(new_table):
    table = ambush(new_table)
    table.do("kael", "act", pay=["feint"])
    table.add("mira", deck=[skill("Only")], drawn=["only"])
    table.gm("cancel-pending")
    table.gm("retire-character", character="ghoul")
    for position in range(1, table.head + 1):
        for character in table.get("kael", at=position)["characters"]:
            assert table.get("kael", f"/characters/{character}", at=position)["name"]


def test_a_gm_who_sees_no_hands_cannot_probe_one(new_table):
    table = scene(new_table, settings={"gm_sees_hands": False})
    for card in ("cleave", "mend"):
        for command, body in (("burn", {"card": card}), ("play", {"card": card}), ("act", {"pay": [card]})):
            with table.refusing(code="hidden-cards", status=403):
                table.gm(command, character="kael", **body)
