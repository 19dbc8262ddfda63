"""A table of Worlds That Remember with real cards and dice, whose Action cards are single letters."""

GAME = "worlds-that-remember"


def letters(names):
    return [{"name": name} for name in names]


class Party:
    """Ana and Bo, in a session. Each has the cards `a` to `h`, and a Ready Hand holds three."""

    def __init__(self, new_table, deck=None, **settings):
        self.table = new_table(
            GAME, dealing="table", **{"gm_confirms": "nothing", "ready_size": 3} | settings
        )
        self.add("ana", deck=deck or letters("abcdefgh"), tags=["Strong", "Sly"], burden=1)
        self.add("bo", deck=letters("abcdefgh"))
        self.gm("set-location", id="inn", name="The Inn", safe=True)
        self.gm("set-location", id="moor", name="The Moor", tags=["Fog"])
        self.gm("start-session")

    def __getattr__(self, name):
        return getattr(self.table, name)

    def scene(self, ana="a b c", bo="a b c", **fields):
        return self.gm("start-scene", drawn={"ana": ana.split(), "bo": bo.split()}, **fields)

    def downtime(self, ana="", bo=""):
        return self.scene(ana, bo, kind="downtime", location="inn")

    def gain(self, condition, cause="world", **fields):
        return self.do("ana", "gain-condition", condition=condition, cause=cause, **fields)

    def effects(self, *effects, **fields):
        return self.gm("apply-effects", character="ana", effects=list(effects), **fields)

    def roll(self, d20=12, drawn="", **dice):
        return self.do("ana", "roll", rolled={"d20": [d20], **dice}, drawn=drawn.split())

    def act(self, card, d20=12, drawn="", context=(), **dice):
        self.do("ana", "play", card=card, context=list(context))
        return self.roll(d20, drawn, **dice)

    def pool(self, card, *context, **fields):
        """The Aspect dice that Ana would roll for a card, which is then put back."""
        before = self.head
        self.do("ana", "play", card=card, context=list(context), **fields)
        dice = " ".join(die["die"] for die in self.board["action"]["dice"])
        self.gm("rewind", to=before)
        return dice

    def move(self, cards, source, target):
        return self.gm(
            "correct", moves=[{"owner": "ana", "from": source, "to": target, "cards": cards.split()}]
        )

    def held(self, pile, character="ana"):
        return " ".join(sorted(self.pile(character, pile).split()))

    @property
    def ana(self):
        return self.sheet("ana")

    @property
    def conditions(self):
        return " ".join(card["id"] for card in self.ana["conditions"])
