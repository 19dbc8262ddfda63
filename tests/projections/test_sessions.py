from tests.support.audit import next_session, score, seated


def test_sessions_list_the_positions_that_they_span(host):
    table = seated(host)
    first = table.head
    last = table.gm("end-session", summary="Nothing much.").position
    score(table, 1)
    second = table.gm("start-session").position
    table.gm("rewind", to=first)
    one, two = table.get("ana", "/sessions")["sessions"]
    assert (one["title"], one["first"], one["last"], one["summary"]) == (
        "First",
        first,
        last,
        "Nothing much.",
    )
    assert (two["first"], two["last"], two["ended"]) == (second, table.head, None)
    assert table.get("ana", "/sessions/1") == one
    assert table.get("ana", "/sessions", at=first - 1) == {"sessions": [], "next": None}
    assert table.get("ana", "/sessions", at=first)["sessions"][0]["ended"] is None
    for number in (0, 3, 10**30):
        with table.refusing(code="session-not-found"):
            table.get("ana", f"/sessions/{number}")


def test_sessions_come_in_pages_either_way(new_host, address):
    table = seated(new_host(address))
    for _ in range(4):
        next_session(table)
    each = [table.get("ana", f"/sessions/{number}") for number in range(1, 6)]
    for order, expected in (("asc", each), ("desc", each[::-1])):
        pages = [table.get("ana", "/sessions", limit=2, order=order)]
        while pages[-1]["next"]:
            pages.append(table.request("ana", "GET", pages[-1]["next"]))
        assert [page["sessions"] for page in pages] == [expected[:2], expected[2:4], expected[4:]]
