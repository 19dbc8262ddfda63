from dataclasses import replace

from tests.support import archives


def test_the_newest_entries_read_from_memory_as_they_do_from_the_database(new_table):
    table = archives.played(new_table())
    table.gm("end-session")
    table.gm("start-session", title="Again")
    cached = table.campaign
    plain, near_head = replace(cached, newest=()), range(cached.head - 6, cached.head + 2)
    assert cached.newest
    for after in near_head:
        for through in near_head:
            assert [*cached.entries(after, through)] == [*plain.entries(after, through)]
    assert [*map(cached.event, near_head[:-1])] == [*map(plain.event, near_head[:-1])]


def test_a_large_command_is_not_kept_in_memory(new_table):
    table = new_table()
    table.gm("write-page", title="Long", text="word " * 3_900)
    assert not table.campaign.newest
