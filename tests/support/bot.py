"""A seeded bot that plays any game from its legal actions, and checks what must hold throughout."""

import copy
import random
from collections import Counter

from api.demo.stage import Refused
from api.schemas import parse
from tests.support import disclosure, dry_runs, names, properties, retcons, searching
from tests.support.totals import check_totals

# How often the bot picks a command, against 1 for each of a game's own.
WEIGHTS = {
    "start-session": 10,
    "approve": 3,
    "decline": 0.4,
    "end-session": 0.06,
    "add-character": 0.03,
    "add-unit": 0.1,
    "add-enemy": 0.1,
    "retire-character": 0.01,
    "assign-character": 0.02,
    "set-gm-deck": 0.03,
    "undo": 0.15,
    "rewind": 0.1,
    "correct": 0.15,
    "retcon": 0.3,
    "cancel-pending": 0.1,
    "report-cards": 0.1,
    "define-condition": 0.1,
    "open-dispute": 0.1,
    "rule-dispute": 0.3,
    "write-page": 0.15,
    "close-campaign": 0.01,
    "adjust-item": 0.15,
    "give-item": 0.15,
    "prepare": 0.08,
    "bring-in": 0.1,
    "discard-prepared": 0.02,
    "bench": 0.12,
    "unbench": 0.5,
}
OTHER_COMMON = 0.05
MOST_CHARACTERS = 7


class Bot:
    def __init__(self, table, seed):
        self.table = table
        self.random = random.Random(seed)
        self.game = table.request("GM", "GET", f"/v1/games/{table.game}")
        self.schemas = {command["name"]: command["schema"] for command in self.game["commands"]}
        self.accepted = Counter()
        self.boundaries = []

    def seat(self, players=("Ana", "Bo")):
        self.table.join("Watcher", "spectator")
        for name, ready in zip(players, self.random.choices(self.game["ready_made"], k=9), strict=False):
            self.table.join(name)
            character = {"id": f"{name.lower()}s-hero", "name": f"{name}'s hero"}
            self.table.send(name, "add-character", **ready | character)
        self.players = list(players)

    def step(self, check=lambda offered: None):
        """Have one member send one accepted command."""
        member = self.random.choice(["GM", *self.players])
        offered = self.table.get(member, "/actions")
        check(offered)
        if member == "GM":
            self._report_for_blocked(offered)
        elif not any("." in action["command"] and self._weight(action) >= 1 for action in offered["actions"]):
            member, offered = "GM", self.table.get("GM", "/actions")
            self._report_for_blocked(offered)
        waited_for = {command for waiting in offered["waiting_for"] for command in waiting["commands"]}
        alike = Counter(action["command"] for action in offered["actions"])
        weights = [
            self._weight(action) * (3 if action["command"] in waited_for else 1) / alike[action["command"]]
            for action in offered["actions"]
        ]
        (action,) = self.random.choices(offered["actions"], weights)
        if self.random.random() > 0.6 or not self.attempt(member, action["command"], self._varied(action)):
            self._send(member, action["command"], action["example"])
        if action["command"] == "close-campaign":
            self._send("GM", "reopen-campaign", {})

    def _weight(self, action):
        verb = action["command"].rpartition(".")[2]
        if verb.startswith(("add-", "bring-")) and verb in WEIGHTS and self.characters >= MOST_CHARACTERS:
            return 1e-9
        return WEIGHTS.get(verb, 1 if "." in action["command"] else OTHER_COMMON)

    @property
    def characters(self):
        return len(self.table.campaign.state.play.characters)

    def _send(self, member, command, body):
        outcome = self.table.send(member, command, **body)
        self.accepted[command] += 1
        self.boundaries.append(outcome.position)
        return outcome

    def attempt(self, member, command, body):
        """Send a body that may be refused, in which case nothing may have changed."""
        before = self.table.campaign
        packed = before.rulebook.evolution.pack(before.state)
        for _ in range(12):
            try:
                return self._send(member, command, body)
            except Refused as refusal:
                assert refusal.status < 500, (command, body)
                after = self.table.campaign
                assert after.rulebook.evolution.pack(after.state) == packed, "a refusal changed the state"
                if not self._supply(body, refusal):
                    return None
        return None

    def _supply(self, body, refusal):
        """Draw the real cards, or roll the real dice, that a refusal asks for."""
        for need in refusal.problem.get("needed", ()):
            if "die" in need:
                dice = body.setdefault("rolled", {}).setdefault(need["die"], [])
                dice += [self.random.randint(1, need["sides"]) for _ in range(need["count"] - len(dice))]
            elif need["options"] is None:
                return False
            else:
                cards = [card["id"] for card in self.random.sample(need["options"], need["count"])]
                body.setdefault("drawn", {})[need["character"]] = need["earlier"] + cards
        return "needed" in refusal.problem

    def _report_for_blocked(self, offered):
        """A GM who sees no hands needs the players to report their draws."""
        if offered["blocked"]:
            state, deck = self.table.campaign.state, self.game["deck"]
            for owner, holding in state.play.holdings.items():
                cards = self.random.sample(holding.piles[deck], min(8, len(holding.piles[deck])))
                self.table.do(owner, "report-cards", cards=cards)
            offered.update(self.table.get("GM", "/actions"))

    def _varied(self, action):
        body = copy.deepcopy(action["example"])
        body.pop("drawn", None)
        body.pop("rolled", None)
        fields = self.schemas[action["command"]]["properties"]
        for name in action["asks"]:
            if name in fields and name not in action["choices"] and self.random.random() < 0.5:
                body[name] = self._value(fields[name], body.get(name))
        for name, choice in action["choices"].items():
            values = [option["value"] for option in choice["options"]]
            if "." in name or self.random.random() < 0.2:
                continue
            if "min" in choice or "max" in choice:
                count = self.random.randint(choice.get("min", 0), choice.get("max", len(values)))
                count = min(count, 2) if name == "remove_cards" else count
                body[name] = self.random.sample(values, min(count, len(values)))
            elif values:
                body[name] = self.random.choice(values)
        body = self._audit(action["command"], body) if self.boundaries else body
        return {name: value for name, value in body.items() if value is not None or name in action["choices"]}

    def _audit(self, command, body):
        """Aim a repair or a dispute at something that has happened."""
        match command, body.get("verdict"):
            case "rewind", _:
                return body | {"to": self._recent()}
            case "write-page", _:
                return body | searching.some_page(self.table, self.random)
            case "adjust-item", _:
                name = self.random.choice(["Gold", "GOLD", "Lantern"])
                return body | {"name": name, "amount": self.random.randint(-3, 9), "text": self._text()}
            case "give-item", _:
                return body | {"count": self.random.randint(1, 3)}
            case "prepare", _:
                return self._prepared(body)
            case "bring-in", _:
                return body | {"count": self.random.randint(1, 2)}
            case "retcon", _:
                return body | {"edits": self._edits()}
            case "correct", _ if self.random.random() < 0.5:
                return {"moves": self._corrected_moves()}
            case "open-dispute", _:
                first, last = sorted([self._recent(), self._recent()])
                return body | {"position": first, "through": last}
            case "rule-dispute", verdict:
                rewind = {"to": self._recent()} if verdict == "rewound" else None
                correct = {"moves": self._corrected_moves()} if verdict == "corrected" else None
                retcon = {"edits": self._edits()} if verdict == "retconned" else None
                return body | {"rewind": rewind, "correct": correct, "retcon": retcon}
        return body

    def _text(self):
        return self.random.choice([None, "", f"Found at {self.boundaries[-1]}"])

    def _prepared(self, body):
        """What one of the GM's offers would add, under a name that no player must ever read."""
        adding = [a for a in self.table.actions("GM") if a["command"] == body["command"]]
        fields = self.random.choice(adding)["example"] if adding else body["body"]
        fields = {name: value for name, value in fields.items() if name not in ("id", "drawn")}
        return body | {"name": f"{properties.PREPARED_AS} {self.random.randint(1, 3)}", "body": fields}

    def _edits(self):
        """Drop a command, vary it or add it once more, and then drop whatever conflicts."""
        for _ in range(3):
            position = self._recent()
            stored, how = retcons.command_at(self.table, position), self.random.random()
            body, fields = stored["body"] or {}, self.schemas.get(stored["name"], {}).get("properties", {})
            if how < 0.4:
                edit = {"position": position, "drop": True}
            elif how < 0.6:
                edit = {"after": self._recent(), "command": stored["name"], "body": body}
            else:
                varied = {name: self._value(fields[name], value) for name, value in body.items()}
                name = self.random.choice([*varied, "character"])
                edit = {"position": position, "body": body | ({name: varied[name]} if name in varied else {})}
            if edits := retcons.settled(self.table, [edit]):
                return edits
        return []

    def _recent(self):
        return self.random.choice(self.boundaries[-self.random.choice([3, 10, 60]) :])

    def _corrected_moves(self):
        holdings = self.table.campaign.state.play.holdings
        places = [
            (o, pile, card) for o, h in holdings.items() for pile, cards in h.piles.items() for card in cards
        ]
        if not places:
            return []
        owner, pile, card = self.random.choice(sorted(places))
        which = {"count": 1} if pile == "deck" and self.random.random() < 0.5 else {"cards": [card]}
        return [{"owner": owner, "from": pile, "to": self.random.choice(list(self.game["piles"]))} | which]

    def _value(self, schema, example):
        """Some value that a schema allows, or the example for what cannot be made up."""
        schema = self.random.choice(schema.get("anyOf", [schema]))
        if "enum" in schema:
            return self.random.choice(schema["enum"])
        if schema.get("format") == "character":
            return self.random.choice(list(self.table.campaign.state.play.characters) or [example])
        match schema.get("type"):
            case "boolean":
                return self.random.random() < 0.5
            case "integer":
                lowest = max(schema["minimum"], -2)
                return self.random.randint(lowest, min(schema["maximum"], lowest + 12))
            case "object" if "properties" in schema:
                given = example if isinstance(example, dict) else {}
                names = [
                    n for n in schema["properties"] if n in schema["required"] or self.random.random() < 0.3
                ]
                values = {name: self._value(schema["properties"][name], given.get(name)) for name in names}
                return {name: value for name, value in values.items() if value is not None}
        return example


def play_checked(table, seed, commands):
    """Play, checking every property. Returns the bot, whose `accepted` counts the commands by name."""
    bot = Bot(table, seed)
    bot.seat()
    rulebook = table.campaign.rulebook
    watch = properties.Watch(table, ["GM", *bot.players, "Watcher"])

    def check_offers(offered):
        properties.check_benched_sit_out(table, offered)
        for action in offered["actions"]:
            parse(action["example"], rulebook.commands[action["command"]])

    for number in range(commands):
        bot.step(check_offers)
        assert rulebook.game.fault(table.campaign.state) is None
        watch.remember(bot.random.choice(watch.members))
        if number % 10 == 0:
            properties.check_not_stuck(table)
            dry_runs.check_actions_are_those_of_trials(table, watch.members[number // 10 % 2])
        if number == min(20, commands - 1):
            properties.check_secrecy(table, "Watcher", bot.random)
        if number % 50 == 20:
            check_trials(bot, [*bot.players, "GM"][number // 50 % 3])
    retcons.check_editing_nothing(table)
    properties.check_conservation(table)
    check_totals(table)
    watch.check_replay()
    searching.check_search_finds(table, bot.players[0])
    for outsider in ("Watcher", bot.players[0]):
        properties.check_secrecy(table, outsider, bot.random)
    check_trials(bot, "GM")
    properties.check_public_key(table)
    properties.check_portable(table)
    names.check_distinct_ids(Bot(table, seed))
    return bot


def check_trials(bot, member):
    """These try many commands, with random numbers of their own so that they do not steer the bot's play."""
    prober = copy.copy(bot)
    prober.random = random.Random(bot.table.campaign.head)
    disclosure.check_examples_disclose_nothing(bot.table, member)
    disclosure.check_trials_tell_nothing(bot.table, member, prober)
    names.check_names_do_for_ids(bot.table, member)
