from tests.support.fated_hand import ambush
from tests.support.halcyon_aces import seated


def test_an_amendment_is_told_with_its_new_values(new_table):
    table = seated(new_table)
    table.gm(
        "amend-character", character="kael", guard=9, stats={"body": 4}, extras={"xp": 3}, reason="Level 2"
    )
    assert table.events()[-1]["text"] == (
        "Kael is amended, setting Guard to 9, Body to 4 and xp to 3: “Level 2”"
    )


def test_a_request_is_told_with_all_that_the_gm_must_judge(new_table):
    table = seated(new_table, {"gm_confirms": "everything"})
    mud = [{"amount": -1, "reason": "Mud"}]
    table.do("kael", "check", stat="body", dc=5, bonuses=mud, description="Climb")
    assert table.events()[-1]["text"] == "Kael asks for a Body check against DC 5, with −1 (Mud): “Climb”"
    table.gm("approve", request=table.head, changes={"dc": 12}, drawn=["2H", "3H", "4H"])
    assert (
        table.events(type="RequestApproved")[0]["text"] == "GM approves Kael's check, changing the DC to 12."
    )


def test_a_waiting_request_names_the_ability_and_each_rest_is_told_apart(new_table):
    table = ambush(new_table, settings={"gm_confirms": "everything"})
    challenge = {"attribute": "might", "target": 3}
    table.do("kael", "use", ability="axe", target="ghoul", pay=["cleave"], challenge=challenge)
    table.do("kael", "rest", kind="breather")
    table.do("kael", "rest", kind="full", safe=True)
    assert [waiting["text"] for waiting in table.get("GM")["waiting_for"]] == [
        "Kael asks to use Axe, aimed at Ghoul, needing Might 3.",
        "Kael asks for a breather.",
        "Kael asks for a full rest in a safe place.",
    ]
