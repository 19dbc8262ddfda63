"""Stored values in a game's own words: a setting, a value of a sheet, or what a request asks for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from domain.engine.state import GM, HOST, Record
from projections.sentences.groups import Groups
from projections.sentences.words import listed, so_many

# These tell a program which thing is meant. A person knows it by its name.
UNSPOKEN = frozenset({"id", "position", "rule"})
_LABELS = {
    "gm_sees_hands": "the GM's sight of hands",
    "gm_confirms": "what the GM confirms",
    "extras": "other values",
    "reported": "reported cards",
}
_CHARACTER_FIELDS = frozenset({"character"})
_CONDITION_FIELDS = frozenset(
    {"condition", "gain_condition", "gain_ready_condition", "ready_condition", "remove_condition"}
)
_MEMBER_FIELDS = frozenset({"player", "member"})

# What a character was called at the time that is being told of, or None if the record has the same.
FormerName = Callable[[str], str | None]


class Names:
    """What the characters and members of a campaign are called."""

    def __init__(self, record: Record[Any], former: FormerName | None = None) -> None:
        self._record, self._former = record, former

    def name(self, character: str) -> str:
        if self._former and character in self._record.seats and (name := self._former(character)):
            return name
        seat = self._record.seats.get(character)
        return seat.label if seat else "The GM" if character == GM else character

    def member(self, member: str) -> str:
        found = self._record.members.get(member)
        return found.name if found else "The host" if member == HOST else member


@dataclass(frozen=True)
class Asked:
    """A request's public fields, without those left at their defaults. The log tells it with no `sheet`."""

    body: Mapping[str, Any]
    names: Names
    sheet: Any = None


@dataclass(frozen=True)
class RequestWords:
    """`noun` follows "approves Kael's", and what `asks` gives follows "Kael asks"."""

    noun: str
    asks: Callable[[Asked], str]


def _to_adjust_item(asked: Asked) -> str:
    amount, name = asked.body["amount"], asked.body["name"]
    if not amount:
        return f"to describe the stash's {name}"
    if asked.body.get("character"):
        return f"for {so_many(amount, name)}"
    what = so_many(abs(amount), name)
    return f"to add {what} to the stash" if amount > 0 else f"to spend {what} from the stash"


def _to_give_item(asked: Asked) -> str:
    what = so_many(asked.body.get("count", 1), asked.body["name"])
    return f"to take {what} from the stash for {asked.names.name(asked.body['to'])}"


_SHARED_REQUESTS = {
    "adjust-item": RequestWords("request about an item", _to_adjust_item),
    "give-item": RequestWords("request to take from the stash", _to_give_item),
    "take-back": RequestWords("request to take a move back", lambda asked: "to take their latest move back"),
    "mend-card": RequestWords("request to mend a card", lambda asked: "to mend a card that was misnamed"),
}


@dataclass(frozen=True, kw_only=True)
class Glossary:
    """A game's words for its fields and values. One that is left out is told as it is spelled."""

    # By field. An empty label is left out of a longer one.
    labels: Mapping[str, str] = field(default_factory=dict)
    # The fields that hold characters: one, a list of them, or something for each.
    character_fields: frozenset[str] = frozenset()
    # The fields that hold the id of some other thing, and those that hold named things by their ids.
    id_fields: frozenset[str] = frozenset()
    maps_by_id: frozenset[str] = frozenset()
    # By field, the words for its fixed values.
    terms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # By verb, the commands that may wait for the GM's say.
    requests: Mapping[str, RequestWords] = field(default_factory=dict)
    # The headings under which its own commands are offered.
    groups: Groups = field(default_factory=dict)


class Wording:
    """A glossary, with the names of one campaign."""

    def __init__(self, glossary: Glossary, names: Names) -> None:
        self.glossary, self.names = glossary, names

    def label(self, key: str, within: str = "") -> str:
        """The words for a key of the object in the field `within`."""
        if within == "extras":
            return key
        if within in self.glossary.character_fields:
            return self.names.name(key)
        return self.glossary.labels.get(key, _LABELS.get(key, key.replace("_", " ")))

    def value(self, key: str, value: Any) -> str:
        """The words for the value of a field. A thing with a name goes by that."""
        match value:
            case {"name": str(name)} if key != "extras":
                return name
            case dict():
                parts = {
                    inner: part
                    for inner, part in value.items()
                    if key == "extras" or (inner not in UNSPOKEN and part not in (None, [], ""))
                }
                return ", ".join(self._part(key, *part) for part in parts.items()) or self._nameless(value)
            case list() | tuple():
                return listed(self.value(key, item) for item in value) if value else "none"
            case bool():
                return "yes" if value else "no"
            case None:
                return "the GM" if key == "player" else "none"
            case str() if key in self.glossary.character_fields | _CHARACTER_FIELDS:
                return self.names.name(value)
            case str() if key in self.glossary.id_fields:
                return "another"
            case str() if key in _MEMBER_FIELDS:
                return self.names.member(value)
            case str() if key in _CONDITION_FIELDS:
                return value.replace("-", " ").capitalize()
        return self.glossary.terms.get(key, {}).get(value, str(value))

    def _part(self, within: str, key: str, value: Any) -> str:
        words = self.value("" if within == "extras" else key, value)
        return f"{self.label(key, within)} {words}".strip()

    @staticmethod
    def _nameless(thing: Mapping[str, Any]) -> str:
        return "one without a name" if "id" in thing else "none"

    def settings(self, values: Mapping[str, Any]) -> str:
        """`Guard to 9 and Body to 4`. An object with no name stands for the values in it."""
        return listed(self._each_setting(values, ""))

    def _each_setting(self, values: Mapping[str, Any], within: str) -> list[str]:
        told = []
        for key, value in values.items():
            label = f"{self.label(within)} {self.label(key, within)}".strip()
            if key == "extras" and value:
                told += [f"{name} to {self.value('', extra)}" for name, extra in value.items()]
            elif isinstance(value, dict) and value and "name" not in value:
                told += self._each_setting(value, key)
            else:
                told.append(f"{label} to {self.value(key, value)}")
        return told

    def _request_words(self, command: str) -> RequestWords | None:
        return self.glossary.requests.get(_verb(command)) or _SHARED_REQUESTS.get(command)

    def request_noun(self, command: str) -> str:
        words = self._request_words(command)
        return words.noun if words else "request"

    def request(self, command: str, body: Mapping[str, Any], sheet: Any = None) -> str:
        """What follows "Kael asks"."""
        if words := self._request_words(command):
            return words.asks(Asked(body, self.names, sheet))
        return f"for the GM's say: {_verb(command).replace('-', ' ')}"


def _verb(command: str) -> str:
    return command.rpartition(".")[2]
