"""The rules as enforced."""

from domain import kit

RULES = (
    kit.Rule(
        "FH-1",
        "stated",
        "Doing anything that matters takes at least one card. Something trivial takes none.",
        "A trivial action can be taken at any time, is over as soon as it is declared, and cannot have a "
        "Challenge.",
    ),
    kit.Rule(
        "FH-2",
        "stated",
        "You use cards during your own activation, except where a card gives a different timing. You may go "
        "on acting for as long as you can pay.",
        "A Reaction needs someone else's action to be open. A card may also serve both on your turn and as "
        "a Reaction, or at any time.",
    ),
    kit.Rule(
        "FH-3",
        "stated",
        "Each use of a Skill card is one of three: Play it for its Skill, Burn it for its strip, or Discard "
        "it for neither.",
    ),
    kit.Rule(
        "FH-4",
        "stated",
        "The card that you Play, or Discard as payment, is the one that the action commits. You owe further "
        "cards only when a rule asks for them.",
    ),
    kit.Rule(
        "FH-5",
        "stated",
        "Some abilities are paid for by Discarding a Skill card. Those from equipment often are, and so is "
        "moving by choice.",
        "Every ability takes at least one card.",
    ),
    kit.Rule(
        "FH-6",
        "stated",
        "During your activation you may Discard whatever you like. That is not an action, and you draw "
        "nothing for it.",
    ),
    kit.Rule(
        "FH-7",
        "stated",
        "A Played card whose effect goes on lies in the active pile, and counts as neither Discarded nor "
        "Exhausted.",
    ),
    kit.Rule(
        "FH-8",
        "house",
        "For an action that has no Skill and no price of its own, Discard one Skill card or Burn one as you "
        "declare it. A card Burned earlier does not count, and one card never serves twice.",
        settings=("burn_commits",),
    ),
    kit.Rule(
        "FH-9",
        "house",
        "A Played card goes to Discard, unless it says that it Exhausts. An ongoing card goes there when "
        "you end its effect, or when its action fails or is interrupted.",
    ),
    kit.Rule(
        "FH-10",
        "stated",
        "You cannot declare an action unless you can pay for all of it, in cards and in anything else. "
        "Being short spends nothing and causes no complication.",
        "A card or an ability may cost health, of which you must keep at least 1. The table keeps track of "
        "any other resource.",
    ),
    kit.Rule(
        "FH-11",
        "stated",
        "Failure and interruption refund nothing.",
    ),
    kit.Rule(
        "FH-12",
        "stated",
        "When a cost turns out to be unpayable after the action is declared, the GM narrates a serious "
        "complication. No fixed penalty applies.",
        "The GM may demand more cards or health for an open action, and play waits until that is paid or "
        "adjudicated. The GM may also adjudicate any open action, for a cost that only the table knows of.",
    ),
    kit.Rule(
        "FH-13",
        "stated",
        "A move out of Engaged may draw Parting Blows, and those land first. If they incapacitate the "
        "mover, the mover is still Engaged and does not get the card back.",
    ),
    kit.Rule(
        "FH-14",
        "house",
        "An action is paid for as it is declared, and until it is resolved others may react and its actor "
        "may Burn to help it. Each Reaction commits a card, and the newest resolves first. If its actor is "
        "incapacitated by then, an action is interrupted and does nothing.",
    ),
    kit.Rule(
        "FH-15",
        "house",
        "The actor or the GM resolves an action. While an opponent is standing and holds a Skill card, and "
        "so might react, only the GM does. Such an opponent may pass, the GM once for all units, and the "
        "last pass resolves the action. A Burn or a Reaction clears the passes. Nobody Discards for free "
        "while an action is open.",
    ),
    kit.Rule(
        "FH-16",
        "house",
        "There are three bands: Engaged, Near and Far. Each step between them costs a card. Leaving Engaged"
        " gives each opponent there one chance at Parting Blows, which take a card and deal the striker's "
        "Current Might as damage.",
    ),
    kit.Rule(
        "FH-17",
        "stated",
        "A standard strip spreads +2, +1, 0, -1 and -2 over the five Attributes, one each. A Burn always "
        "applies the whole strip.",
        "A card with any other strip must be marked as having a custom one.",
    ),
    kit.Rule(
        "FH-18",
        "stated",
        "During your activation you may Burn ahead of an action, or to help one that is still open. The "
        "strips of several Burns are added together.",
    ),
    kit.Rule(
        "FH-19",
        "stated",
        "A Current Attribute can rise without limit, and never falls below 0.",
        "Add every active modifier to Base first, and apply the floor to the total. An action uses the "
        "value at the moment it resolves.",
    ),
    kit.Rule(
        "FH-20",
        "stated",
        "A Burned card is shown in the active pile until it expires. It then goes to Discard, unless the "
        "card, or whatever allowed the Burn, sends it to Exhaust.",
    ),
    kit.Rule(
        "FH-21",
        "stated",
        "You need explicit permission to Burn off-turn or as a Reaction, and being allowed to Play off-turn "
        "is not that permission. Burns that are already active still count when you react.",
        "In your own activation you may go on Burning while a Reaction to your action is open. The "
        "permission may be on your sheet, on the card to be Burned, or on a Played card that is open or "
        "ongoing. The Burn ends in Exhaust only if the card, or every permission that applies, says so.",
    ),
    kit.Rule(
        "FH-22",
        "stated",
        "The end of a Round ends every Burn. In freeform play, Burns last until a narrative boundary or "
        "their player's Draw step.",
        "A Burn that is active when Rounds begin lasts until the first of them ends.",
    ),
    kit.Rule(
        "FH-23",
        "stated",
        "In freeform play a player may choose to refill at a Draw step. The author has not settled when "
        "that is possible or what it costs, and says not to assume that it is free and unlimited.",
        "A player asks for each one, and the GM grants it. Your Burns expire first, and then your Hand "
        "refills.",
    ),
    kit.Rule(
        "FH-24",
        "house",
        "Freeform play has no activations. Anyone may act, Burn and Discard, so long as no other character "
        "has an action open.",
    ),
    kit.Rule(
        "FH-25",
        "stated",
        "Each Round opens with the players and the GM keeping what they hold and drawing back up to their "
        "Hand size. The GM's units pay for their actions just as players do.",
    ),
    kit.Rule(
        "FH-26",
        "house",
        "Each character activates once a Round. Either side may go first, and the sides then take turns "
        "while both have someone standing who has not gone. All units play from the GM's one set of piles, "
        "but a Burn changes only the unit that made it. That turns alternate at all is the author's rule.",
    ),
    kit.Rule(
        "FH-27",
        "house",
        "Unless a character is given others, Hand size is 5 and health is 10. The opening Hand is drawn "
        "when their first session starts, or on joining one that is running. A character with 0 health is "
        "incapacitated, and cannot activate, act, Burn or Discard.",
    ),
    kit.Rule(
        "FH-28",
        "stated",
        "Recycling shuffles Discard back into use, and Exhausts a card.",
        "It happens when you must draw and your Deck is empty. The card is one of the new Deck's Skill "
        "cards, picked at random. If both piles are empty, you draw fewer cards.",
        settings=("recycle_exhausts",),
    ),
    kit.Rule(
        "FH-29",
        "house",
        "You pass a Challenge if your Current Attribute equals or beats its target. If you fail, none of "
        "the action's effects happen.",
    ),
    kit.Rule(
        "FH-30",
        "house",
        "You rest only outside Rounds, and any rest ends your Burns. A breather shuffles Discard into the "
        "Deck. A short rest also returns half of Exhaust, of your choice, and heals half of your maximum "
        "health, rounding both up. A full rest returns and heals everything.",
    ),
    kit.Rule(
        "FH-31",
        "house",
        "A Condition is a card shuffled into your Deck. Whenever it enters your Hand it is shown and "
        "triggers, and it fills a place there. You may Discard it for free, but never Play it, Burn it or "
        "pay with it. It is trashed by a full rest in a safe place, or by an effect that says so. Units "
        "gain no Conditions.",
        settings=("conditions",),
    ),
    kit.Rule(
        "FH-32",
        "house",
        "Four Conditions each lower an Attribute by 1 from your Hand: Might for Wounded, Agility for "
        "Exhausted, Presence for Shaken and Essence for Haunted. Starving deals you 1 damage as it enters "
        "your Hand, and Indebted only fills a place. The GM may define more Conditions.",
    ),
)
