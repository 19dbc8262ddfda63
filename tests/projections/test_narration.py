from tests.support.halcyon_aces import seated


def test_an_amendment_is_told_with_its_new_values(new_table):
    table = seated(new_table)
    table.gm(
        "amend-character", character="kael", guard=9, stats={"body": 4}, extras={"xp": 3}, reason="Level 2"
    )
    assert table.events()[-1]["text"] == (
        "Kael is amended, with guard 9, stats (body 4) and extras (xp 3): “Level 2”"
    )
