"""The rules as enforced."""

from domain import kit

RULES = (
    kit.Rule(
        "HE-1",
        "published",
        "A sheet lists a belief, a vice and a trait, which are its facts; a profession and two interests, "
        "which are its skills; and one signature piece of equipment.",
    ),
    kit.Rule(
        "HE-2",
        "stated",
        "No two characters share a deck. Values run from 1 for the ace, through the numbers, to 11, 12 and "
        "13 for the jack, queen and king.",
        "The deck is the usual 52, without jokers.",
    ),
    kit.Rule(
        "HE-3",
        "stated",
        "Everyone begins a session holding three cards.",
        "All of a character's cards are shuffled together for that deal. A test that was left open lapses, "
        "and statuses carry over. With `keep-hand`, only an empty hand is dealt to, and all else stays as "
        "it lies. A character who joins during a session is dealt in on the spot.",
        ("new_session",),
    ),
    kit.Rule(
        "HE-4",
        "stated",
        "For a test, the Guide names a target from 6 to 13, and the player turns over one card. Useful "
        "skills add one card between them, and useful equipment adds another.",
        "Skill and equipment are claimed before any card is turned.",
    ),
    kit.Rule(
        "HE-5",
        "stated",
        "Two or more cards of one rank make the test a critical success, whatever the target. Failing "
        "that, it succeeds when its best card reaches the target. Either success sends the whole flip to "
        "the discard pile.",
    ),
    kit.Rule(
        "HE-6",
        "stated",
        "The Guide answers a failure with a twist or a condition. After a twist the goal is lost and the "
        "situation shifts. After a condition the player must keep the flip's best card in their hand.",
        "A condition is the price of reaching the goal. Whatever is not kept is discarded. A card that came "
        "from the hand belongs to the flip, and returns if it is the best.",
    ),
    kit.Rule(
        "HE-7",
        "stated",
        "When one fact helps, the player may put a card from their hand into the flip, before any card is "
        "turned. When several help, that one card may wait until the flip has been seen. It can make a pair.",
    ),
    kit.Rule(
        "HE-8",
        "stated",
        "An emptied hand is refilled with three cards straight away.",
        "It does not matter what emptied it, and the refill comes ahead of the flip and of a condition's "
        "card. A rest makes all of its discards before any refill.",
    ),
    kit.Rule(
        "HE-9",
        "stated",
        "A spent deck is rebuilt by shuffling the discard pile.",
        "That waits until another card is wanted, and leaves out the cards of the flip.",
    ),
    kit.Rule(
        "HE-10",
        "stated",
        "Apart from playing them, a player sheds cards only by trouble or rest: one for following a fact "
        "into trouble, one for resting an hour, and as many as they like for resting overnight.",
    ),
    kit.Rule(
        "HE-11",
        "stated",
        "The fourth card of one colour in a hand leaves its holder unwell, and that colour cannot be played "
        "from the hand before an hour of rest. Black stands for the body's exhaustion, red for the mind's.",
    ),
    kit.Rule(
        "HE-12",
        "stated",
        "The fifth card of one colour leaves its holder overwhelmed: unable to act before a night of rest.",
    ),
    kit.Rule(
        "HE-13",
        "house",
        "Losing the cards does not lift a status. An hour lifts unwell, and a night lifts both. The hand is "
        "counted again once a rest's discards are made, so a status that it still earns comes straight back.",
    ),
    kit.Rule(
        "HE-14",
        "house",
        "Resting is all that an overwhelmed character can do, though the test that overwhelmed them keeps "
        "its result. The whole table knows every status.",
    ),
)
