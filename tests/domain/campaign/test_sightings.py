"""What a rewind says had been seen."""

import msgspec
import pytest

from domain.campaign.repairs import Rewound
from projections.sentences.common import SENTENCES
from projections.sentences.narrator import NamedEvent
from tests.support import halcyon_aces
from tests.support.audit import seated, turn


@pytest.fixture
def table(host):
    table = seated(host, gm_sees_hands=False)
    table.join("Watcher", "spectator")
    return table


def rewound(table, to):
    """By owner, whether the table had seen anything and who had seen more; and the sentences that say so."""
    event, names = (
        table.gm("rewind", to=to).event("Rewound"),
        {id: name for name, id in table.members.items()},
    )
    seen = {s["owner"]: (s["shown"], [names[id] for id in s["members"]]) for s in event["data"]["seen"]}
    return seen, event["text"].partition(". ")[2]


def test_public_play_names_nobody(table):
    table.do("ana", "draw")
    before = table.head
    table.do("ana", "play", card=table.cards("ana")[0]["id"])
    assert rewound(table, before) == (
        {"ana": (True, [])},
        "Cards or dice of Ana had been shown to the table.",
    )


def test_a_private_draw_names_those_who_saw_it_even_beside_public_play(table):
    before = table.head
    table.do("ana", "draw")
    turn(table, "bo")
    assert rewound(table, before) == (
        {"ana": (False, ["ana"]), "bo": (True, ["bo"])},
        "Cards or dice of Bo had been shown to the table. "
        "ana had seen hidden cards of Ana. bo had seen hidden cards of Bo.",
    )


def test_a_draw_that_has_all_been_shown_since_names_nobody(table):
    before = table.head
    table.do("ana", "draw")
    for card in table.pile("ana", "hand").split():
        table.do("ana", "play", card=card)
    assert rewound(table, before)[0] == {"ana": (True, [])}


def test_but_one_does_whose_other_cards_went_back_unseen(host):
    table = halcyon_aces.seated(host.table)
    before = table.head
    halcyon_aces.check(table, "9D QC 3H")
    assert rewound(table, before)[0] == {"kael": (True, ["GM", "kael"])}


def test_a_rewind_of_release_1_0_does_not_call_what_everyone_saw_hidden(table):
    old = {"owner": "ana", "members": [table.members["ana"], table.members["Watcher"]]}
    fact = msgspec.convert({"to": 3, "reason": "", "undo": False, "reshuffle": False, "seen": [old]}, Rewound)
    campaign, glossary = table.campaign, table.host.service.games["high-card"].glossary
    event = NamedEvent(table.past.event(table.head), campaign.state.record, campaign.rulebook, glossary)
    assert dict(SENTENCES)[Rewound](fact, event).endswith(" ana and Watcher had seen cards or dice of Ana.")
