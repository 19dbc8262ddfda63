"""The rules as enforced."""

from domain import kit

RULES = (
    kit.Rule(
        "WR-1",
        "stated",
        "Each Condition is a card among the character's own. While Ready it fills one place in the hand, "
        "and it keeps coming round until something removes it.",
    ),
    kit.Rule(
        "WR-2",
        "stated",
        "Whenever a Condition becomes Ready, however that happens, it triggers there and then. Afterwards "
        "it is still Ready, unless its text discards it.",
        "The GM's corrections and rewinds trigger nothing. The built-in Conditions are adapted from the "
        "examples in the appendix of the author's site. There Starving triggers again at each Dawn, and "
        "here as each session starts. A named Condition is readied from Unready, or else from Spent.",
    ),
    kit.Rule(
        "WR-3",
        "stated",
        "A Condition acts by way of Tags, Fatigue, Trauma and Scars. It touches Attention or Doom only "
        "where its text names them.",
        "Each card acts for itself, so two cards of one Condition press twice. The dice that a Condition "
        "adds from any pile follow the site's appendix.",
    ),
    kit.Rule(
        "WR-4",
        "stated",
        "A Ready Condition will do whenever a rule demands the discard of a Ready card, or takes one as a "
        "cost, as Support does.",
        "It goes to Spent, and the character still has it. The player chooses which cards a demand takes, "
        "and does so before playing, Supporting or rolling.",
    ),
    kit.Rule("WR-5", "stated", "Only a Condition whose text allows it can be played as an Action."),
    kit.Rule(
        "WR-6",
        "stated",
        "Every Condition that is gained has some mechanic as its cause. Costs, failures, Exposure, "
        "Catastrophes and the world are examples, and not a full list.",
        "The GM may record any cause. A player who gives a cost, a failure or a success must have it borne "
        "out by what the character last rolled in this Scene: a cost by a Costly tier or a COST die, and "
        "the others by the intent.",
    ),
    kit.Rule(
        "WR-7",
        "stated",
        "A new Condition joins the Unready pile, except where the effect makes it Ready.",
        "One that arrives Ready does so even if the hand is full.",
    ),
    kit.Rule(
        "WR-8",
        "stated",
        "A Condition is removed by Downtime in a Safe Location, or by a card, Tag, relic or world effect "
        "that expressly does so, and in no other way. By default its card is trashed.",
        "Where the effect says not to trash it, the card leaves the table. The site's appendix gives "
        "Haunted, Indebted and Starving cures of their own, so Downtime does not remove them. A table's "
        "Condition may say the same.",
    ),
    kit.Rule(
        "WR-9",
        "stated",
        "World Arbitration settles what a Condition does, where that is in doubt.",
        "Any other doubt may go to it too. The question, the ruling and its effects go on record.",
    ),
    kit.Rule(
        "WR-10",
        "published",
        "A character acts by playing a Ready Action card, which goes to Spent, and rolling. A starting deck "
        "has 12 Action cards.",
        "Actions are taken in a Scene, one at a time. A card's effects happen as it is played. A table may "
        "bring decks of other sizes.",
    ),
    kit.Rule(
        "WR-11",
        "published",
        "A character can force an Unready Action, at the price of 1 Fatigue and the discard of a Ready card.",
    ),
    kit.Rule(
        "WR-12",
        "house",
        "The Ready Hand is filled as each Scene starts, and again whenever it is left without an Action. "
        "Cards come from Unready at random or, if the table prefers, by the player's choice once its "
        "Conditions have come. If a card is wanted and Unready is empty, Spent becomes Unready, as it does "
        "when a hand full of Conditions has no Action left to force. The place of a Condition that discards "
        "itself stays empty until the next refill.",
        settings=("ready_size", "readying"),
    ),
    kit.Rule(
        "WR-13",
        "published",
        "Nothing but the Fate d20 decides the tier: Catastrophe on 1–3, Failure on 4–7, Costly on 8–11, "
        "Clean on 12–16, Strong on 17–19 and Twist on 20. Costly or better achieves the intent.",
    ),
    kit.Rule(
        "WR-14",
        "published",
        "Each size of Aspect die is an axis: d4 COST, d6 CONTROL, d8 EFFECT, d10 DANGER, d12 OPPORTUNITY. An "
        "axis reads as its highest die, and has no reading if none was rolled.",
    ),
    kit.Rule(
        "WR-15",
        "published",
        "The card played may bring a die. So does each relevant Tag, according to the approach: a d6 if "
        "careful, a d8 if forceful, a d10 if risky and a d12 if opportunistic.",
        "The Tag must be the character's or the Location's, and counts once in a roll.",
    ),
    kit.Rule(
        "WR-16",
        "published",
        "Every other player can Support an action one time, taking Fatigue and discarding a Ready card to "
        "add a d6.",
        "Support comes before the roll and costs 1 Fatigue. Each character counts as a player.",
        settings=("support_fatigue",),
    ),
    kit.Rule(
        "WR-17",
        "published",
        "A character makes a Trauma Check on taking a second harm Condition within a Scene, when a dangerous "
        "roll shows COST 4 or a Catastrophe, and when an effect calls for one.",
        "Each further harm Condition in that Scene calls for a check too. One roll calls for one at most.",
    ),
    kit.Rule(
        "WR-18",
        "published",
        "A Trauma Check is one d6. On 1–3 the character takes a Scar. On 4–6 they take a Condition, or a "
        "Scar if they have that Condition already.",
        "The check stands in for the gain that called for it, and is about that Condition. Any other check "
        "is about Wounded.",
    ),
    kit.Rule(
        "WR-19",
        "published",
        "A Scar is no card, and it never heals. It adds a d4 to every roll that it bears on.",
        "Its player names it and says which contexts it bears on. After that only the GM can change them.",
    ),
    kit.Rule(
        "WR-20",
        "published",
        "A Scene is one of exploration, social, defense and downtime. Downtime is possible only in a Safe "
        "Location.",
    ),
    kit.Rule(
        "WR-21",
        "house",
        "A character can recover once in each Downtime Scene. Their Fatigue drops to their Burden, their "
        "Spent cards become Unready, and they may trash a Condition that Downtime removes, wherever it lies. "
        "Between sessions the GM may let them recover without such a Scene. "
        "That nothing takes Fatigue below Burden is the author's rule.",
        settings=("downtime_removes",),
    ),
    kit.Rule(
        "WR-22",
        "published",
        "The party shares one pool of Attention, and each Catastrophe rolled adds 1 to it. Spending it "
        "brings a single reaction, the greatest that it reaches: minor at 3, major at 6, world at 9. A world "
        "reaction advances Doom.",
        "The reaction's threshold is taken from the pool, and the rest remains.",
    ),
    kit.Rule(
        "WR-23",
        "published",
        "Doom is a clock that only advances. When its last segment fills, the Final Catastrophe comes.",
        settings=("doom_segments",),
    ),
)
