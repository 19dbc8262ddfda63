from tests.support.halcyon_aces import seated


def test_an_amendment_is_told_with_its_new_values(new_table):
    table = seated(new_table)
    table.gm(
        "amend-character", character="kael", guard=9, stats={"body": 4}, extras={"xp": 3}, reason="Level 2"
    )
    assert table.events()[-1]["text"] == (
        "Kael is amended, with guard 9, stats (body 4) and extras (xp 3): “Level 2”"
    )


def test_a_request_is_told_with_all_that_the_gm_must_judge(new_table):
    table = seated(new_table, {"gm_confirms": "everything"})
    mud = [{"amount": -1, "reason": "Mud"}]
    table.do("kael", "check", stat="body", dc=5, bonuses=mud, description="Climb")
    assert table.events()[-1]["text"] == (
        "Kael asks for the GM's say on check, "
        "with bonuses (amount -1, reason Mud), dc 5 and stat body: “Climb”"
    )
