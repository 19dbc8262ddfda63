"""The rules of Halcyon Aces, as they are enforced."""

from domain import kit

RULES = (
    kit.Rule(
        "HA-1",
        "stated",
        "Each character has a deck of 52. Whatever a card is played for, be it a check, an attack, a "
        "Technique, Active Guard or initiative, it then lies in the fatigue pile, which is open to all.",
    ),
    kit.Rule(
        "HA-2",
        "published",
        "For a check the GM picks a stat and a DC. The player draws cards equal to the stat, never fewer "
        "than 2, and chooses one to play.",
    ),
    kit.Rule(
        "HA-3",
        "stated",
        "Cards that were drawn and not played go under the deck. The author's site lets the player put "
        "them in any order.",
    ),
    kit.Rule(
        "HA-4",
        "published",
        "A number card is worth its number, a Jack 11, a Queen 12, a King 13 and an Ace 14. A card in the "
        "stat's suit (Body ♣, Heart ♥, Mind ♦, Spirit ♠) has Resonance, and the stat is added. The total "
        "is the effective value (EV), which must reach the DC.",
    ),
    kit.Rule(
        "HA-5",
        "stated",
        "With no card left to draw, a check fails outright.",
        "A character's deck never refills by itself. One that holds too few cards for a draw gives those "
        "that it has.",
    ),
    kit.Rule(
        "HA-6",
        "house",
        "Talents, Traits, terrain and other modifiers are stated with the check, each with an amount and a "
        "reason, and appear in its breakdown.",
    ),
    kit.Rule(
        "HA-7",
        "published",
        "Combatants play the top card of their decks for initiative, and act from the highest EV down "
        "until the fight ends. Suits break ties: ♠, ♦, ♣, then ♥.",
        house_ruling="A fixed value loses a tie to any card. A tie that remains goes to whoever was listed "
        "first.",
    ),
    kit.Rule(
        "HA-8",
        "stated",
        "Resonance does not count for initiative. A combatant whose deck is empty goes last.",
    ),
    kit.Rule(
        "HA-9",
        "published",
        "A character has 3 actions a turn, and an enemy as many as its sheet gives. A Strike takes 1 and a "
        "Technique from 1 to 3. A melee Strike is a Body check, and a ranged one a Mind check.",
        house_ruling="A plain check takes no action. Nor does a Strike or a Technique outside combat.",
    ),
    kit.Rule(
        "HA-10",
        "published",
        "An attack hits if its EV reaches the target's Guard, or their Resolve for an attack that tests "
        "it. The target loses Vitality equal to the margin plus the weapon's bonus.",
    ),
    kit.Rule(
        "HA-11",
        "published",
        "A Technique draws on the stat that it has affinity with, and must reach the defence or the DC "
        "given. A hit does damage equal to the margin over the defence. A number card adds the Technique's "
        "effect or its bonus damage, as the player prefers. A Jack, Queen, King or Ace adds both.",
        house_ruling="The margin over a DC does no damage.",
    ),
    kit.Rule(
        "HA-12",
        "published",
        "All enemies share the GM's deck, apart from those that use a fixed value where they would play a "
        "card.",
        house_ruling="The GM's fatigue pile is shuffled back when a draw finds the deck empty, and at the "
        "end of each combat.",
    ),
    kit.Rule(
        "HA-13",
        "stated",
        "The card of a critical Strike goes back to the deck.",
        house_ruling="It goes under the deck, even if the Strike misses. By default, the critical card is an"
        " Ace with Resonance.",
        settings=("critical_on",),
    ),
    kit.Rule(
        "HA-14",
        "house",
        "A combatant has one Reaction each round, to spend on a Strike outside their turn (Brace, "
        "Opportunist) or on Active Guard. An attack on a character's Guard waits while they have one. "
        "Active Guard is a Body draw, and the attack must then reach its EV or Guard, whichever is higher.",
    ),
    kit.Rule(
        "HA-15",
        "house",
        "Vitality, Guard and Resolve are written on the sheet, not worked out. A character with no "
        "Vitality is Broken: until healed they make no check, take no action or Reaction, and are passed "
        "over in the turn order.",
    ),
    kit.Rule(
        "HA-16",
        "stated",
        "For 2 actions, a combatant may Recover: they pick as many fatigue cards as their highest stat, "
        "and shuffle them into the deck.",
        house_ruling="A smaller pile comes back whole.",
    ),
    kit.Rule(
        "HA-17",
        "stated",
        "The GM is advised to tell the table the size of every character's fatigue pile at the end of an "
        "encounter.",
        "The end of each combat does so.",
    ),
    kit.Rule(
        "HA-18",
        "stated",
        "A Breather shuffles the fatigue pile into the deck, and heals nothing.",
        house_ruling="No rest of any kind is taken in combat or during a check. A table on the author's "
        "site returns only half of the pile, chosen and rounded up, so that is a setting.",
        settings=("breather_returns",),
    ),
    kit.Rule(
        "HA-19",
        "stated",
        "In a Short Rest the player picks half of the fatigue pile to shuffle into the deck. Nothing less "
        "than a Full Rest restores everything.",
        "The half is rounded up. The rest heals a share of maximum Vitality, rounded up and by default 50 "
        "percent, but never the last point unless the share is 100. Further Short Rests heal nothing until "
        "the character has been in a combat or had a Full Rest.",
        settings=("short_rest_heals",),
    ),
    kit.Rule(
        "HA-20",
        "stated",
        "A Full Rest restores the whole deck, all Vitality and Second Wind. It takes time and a safe place.",
        house_ruling="So a player's Full Rest always waits for the GM's say.",
    ),
    kit.Rule(
        "HA-21",
        "stated",
        "Second Wind: on their own turn, at no cost in actions, a character who is not Broken picks 3 "
        "fatigue cards and shuffles them into the deck. Only a Full Rest makes it ready again.",
        house_ruling="It also works outside combat. A smaller pile comes back whole.",
    ),
    kit.Rule(
        "HA-22",
        "stated",
        "Iron Will: every EV, that of initiative too, is 1 higher if the deck held at most 10 cards before "
        "the draw.",
    ),
    kit.Rule(
        "HA-23",
        "stated",
        "The Comet star sign: EV is 1 higher while the deck holds at most 15 cards.",
        house_ruling="The deck is counted as for Iron Will, and the two bonuses add up.",
    ),
    kit.Rule(
        "HA-24",
        "stated",
        "Resonant Soul: after a play with Resonance, which initiative never has, the deck's top card moves "
        "to its bottom with nobody looking, and the play leaves the deck no smaller.",
        house_ruling="Moving the top card cannot by itself keep the deck's size, so by default the played "
        "card goes under the deck too, just before it.",
        settings=("resonant_soul",),
    ),
    kit.Rule(
        "HA-25",
        "stated",
        "Efficient Fighter: a character's opening Strike in their own turn sends its card under the deck, "
        "whether or not it hits. Techniques and Strikes made as a Reaction do not count. A card that is "
        "also critical still returns only once.",
    ),
    kit.Rule(
        "HA-26",
        "stated",
        "Arcane Battery: a 2, 3 or 4 played for a Technique goes back to the deck, whether or not it hits. "
        "An Ace is never low enough, and Strikes and plain checks do not count.",
        house_ruling="It goes to the bottom.",
    ),
)
