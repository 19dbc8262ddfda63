"""Belongings: counted things with names, such as gear, money and experience.

Each character holds some, and the party's stash holds the rest. Wherever a holder is None, it is the stash.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from domain import limits
from domain.engine.commands import Choice, Command, Judgement, Offer, Offers, Option, among_characters
from domain.engine.events import Event, Fact
from domain.engine.referee import AnyReferee
from domain.engine.state import CAUSES_KEPT, AnyState, CountChange, Item
from domain.fields import CharacterId, Name, shape
from domain.names import Names, caseless
from domain.refusals import Forbidden, Invalid, Refusal


def items_of(state: AnyState, holder: str | None) -> tuple[Item, ...]:
    return state.play.stash if holder is None else state.character(holder).items


def held(state: AnyState, holder: str | None, name: str) -> Item:
    """The item with exactly this name. Its count is 0 if the holder has none."""
    return next((item for item in items_of(state, holder) if item.name == name), Item(name))


def put(state: AnyState, holder: str | None, item: Item) -> None:
    """Put an item in place of the one with its name. One that has run out is forgotten."""
    others = [other for other in items_of(state, holder) if other.name != item.name]
    items = tuple(sorted([*others, item], key=lambda each: each.name) if item.count else others)
    if holder is None:
        state.play.stash = items
    else:
        state.character(holder).items = items


def _changed(item: Item, amount: int, position: int) -> Item:
    changes = (*item.changes, CountChange(position, amount))[-CAUSES_KEPT:] if amount else item.changes
    return replace(item, count=item.count + amount, changes=changes)


class ItemAdjusted(Fact):
    """A character, or with none the stash, gained or lost `amount` of an item, and now has `count`.

    With `describes`, `text` is what the item is from here on.
    """

    stored_as = "ItemAdjusted"
    prose_fields = ("text", "reason")

    name: str
    amount: int
    count: int
    describes: bool
    text: str
    reason: str

    def evolve(self, state: AnyState, event: Event) -> None:
        item = _changed(held(state, event.character, self.name), self.amount, event.position)
        put(state, event.character, replace(item, described_at=event.position) if self.describes else item)


class ItemGiven(Fact):
    """`count` of an item passed from one holder to another. Null is the stash."""

    stored_as = "ItemGiven"

    name: str
    count: int
    giver: str | None = field(name="from")
    receiver: str | None = field(name="to")

    def evolve(self, state: AnyState, event: Event) -> None:
        given, had = held(state, self.giver, self.name), held(state, self.receiver, self.name)
        had = replace(had, described_at=had.described_at or given.described_at)
        put(state, self.giver, _changed(given, -self.count, event.position))
        put(state, self.receiver, _changed(had, self.count, event.position))


def _kinds_held(state: AnyState) -> int:
    return sum(1 for _ in _every_item(state))


def _every_item(state: AnyState) -> Iterator[Item]:
    return chain(state.play.stash, *(character.items for character in state.play.characters.values()))


def _holder_name(state: AnyState, holder: str | None) -> str:
    return "The stash" if holder is None else state.name(holder)


def _spelled_as_at_the_table(state: AnyState, typed: str) -> str:
    """A thing has one spelling at a table, which is the first that was typed."""
    names = dict.fromkeys(item.name for item in _every_item(state))
    if typed in names:
        return typed
    wanted = caseless(typed)
    return next((name for name in names if caseless(name) == wanted), " ".join(typed.split()))


def _to_take(state: AnyState, holder: str | None, typed: str, count: int) -> Item:
    """The item that a holder is to part with so many of."""
    names = Names({item.name: item.name for item in items_of(state, holder)})
    item = held(state, holder, names.find(typed) or typed)
    if item.count < max(count, 1):
        has = f"only {item.count:,} {item.name}, not {count:,}" if item.count else f"no {item.name}"
        raise Refusal("not-enough", f"{_holder_name(state, holder)} has {has}.")
    return item


def _require_room(state: AnyState, holder: str | None, item: Item, more: int) -> None:
    who = _holder_name(state, holder)
    if item.count + more > limits.ITEM_COUNT:
        raise Refusal("count-too-large", f"{who} can hold at most {limits.ITEM_COUNT:,} of one item.")
    if not item.count and len(items_of(state, holder)) >= limits.ITEMS_HELD:
        raise Refusal("too-many-items", f"{who} can hold at most {limits.ITEMS_HELD:,} different items.")


def _own_characters(ref: AnyReferee) -> list[str]:
    return [character for character in ref.state.play.characters if ref.controls(character)]


class _ItemCommand(Command, kw_only=True):
    needs_session = False

    def decide(self, ref: AnyReferee) -> None:
        if not (ref.is_gm or _own_characters(ref)):
            raise Forbidden("You play no character, so the stash is not yours.", "not-your-character")
        before = _kinds_held(ref.state)
        self.record_change(ref)
        if _kinds_held(ref.state) > max(before, limits.ITEMS_AT_TABLE):
            detail = f"A table holds at most {limits.ITEMS_AT_TABLE:,} items, counting each holder's apart."
            raise Refusal("too-many-items", detail)

    def record_change(self, ref: AnyReferee) -> None:
        raise NotImplementedError

    def as_request(self, ref: AnyReferee) -> tuple[Command, str]:
        return self, self.subject() or _own_characters(ref)[0]


def _among_holders(seen: AnyState, characters: list[str]) -> Choice:
    return Choice([*among_characters(seen, characters).options, Option(None, "The stash")])


def _first_with_items(ref: AnyReferee, seen: AnyState) -> Iterator[tuple[str | None, Item]]:
    """Something that the member could part with, if there is anything."""
    holders = [*_own_characters(ref), None]
    for holder in [holder for holder in holders if items_of(seen, holder)][:1]:
        yield holder, items_of(seen, holder)[0]


Holder = Annotated[CharacterId, shape("Leave it out for the party's stash.")] | None


class AdjustItem(_ItemCommand, kw_only=True):
    """Add to, or take from, something that is counted: gear, money or experience."""

    verb = "adjust-item"
    offers_last = True
    public_fields = ("character", "name", "amount", "text", "reason")
    prose_fields = ("text",)
    own_words = "reason"

    character: Holder = None
    name: Name
    amount: Annotated[
        int,
        shape(
            "How many to add or, below 0, to take away. With 0, only the text changes.",
            minimum=-limits.ITEM_COUNT,
            maximum=limits.ITEM_COUNT,
        ),
    ]
    text: (
        Annotated[str, shape("What it is, in place of any earlier text.", maxLength=limits.ITEM_TEXT_LENGTH)]
        | None
    ) = None
    reason: Annotated[str, shape(maxLength=limits.ITEM_TEXT_LENGTH)] = ""

    def subject(self) -> str | None:
        return self.character

    def judgement(self) -> Judgement | None:
        return Judgement.RECOVERY if self.amount > 0 or self.character is None else None

    def record_change(self, ref: AnyReferee) -> None:
        state, holder, describes = ref.state, self.character, self.text is not None
        if not (self.amount or describes):
            raise Invalid({"/amount": "Give an amount other than 0, or a text."})
        if self.amount > 0:
            item = held(state, holder, _spelled_as_at_the_table(state, self.name))
            _require_room(state, holder, item, self.amount)
        else:
            item = _to_take(state, holder, self.name, -self.amount)
        count = item.count + self.amount
        if _kinds_held(state) < limits.ITEMS_AT_TABLE:
            ref.checks_passed()
        ref.record(
            ItemAdjusted(item.name, self.amount, count, describes, self.text or "", self.reason), holder
        )

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        own = _own_characters(ref)
        choices = {"character": _among_holders(seen, own)}
        gain = cls(character=next(iter(own), None), name="Gold", amount=1)
        yield Offer("Gain an item", gain, choices, ["name", "amount", "text", "reason"])
        for holder, item in _first_with_items(ref, seen):
            spend = cls(character=holder, name=item.name, amount=-1)
            yield Offer("Spend an item", spend, choices, ["name", "amount", "reason"])


class GiveItem(_ItemCommand, kw_only=True):
    """Pass something that is counted to another character, or to or from the party's stash."""

    verb = "give-item"
    offers_last = True
    public_fields = ("from", "to", "name", "count")

    giver: Holder = field(default=None, name="from")
    receiver: Holder = field(default=None, name="to")
    name: Name
    count: Annotated[int, shape(minimum=1, maximum=limits.ITEM_COUNT)] = 1

    def subject(self) -> str | None:
        return self.giver

    def judgement(self) -> Judgement | None:
        return Judgement.RECOVERY if self.giver is None else None

    def as_request(self, ref: AnyReferee) -> tuple[Command, str]:
        own = _own_characters(ref)
        return self, self.receiver if self.receiver in own else own[0]

    def record_change(self, ref: AnyReferee) -> None:
        state, giver, receiver = ref.state, self.giver, self.receiver
        if giver == receiver:
            raise Invalid({"/to": "Name someone else to give it to."})
        name = _to_take(state, giver, self.name, self.count).name
        _require_room(state, receiver, held(state, receiver, name), self.count)
        if _kinds_held(state) < limits.ITEMS_AT_TABLE:
            ref.checks_passed()
        ref.record(ItemGiven(name, self.count, giver, receiver), giver or receiver)

    @classmethod
    def offers(cls, ref: AnyReferee, seen: AnyState) -> Offers:
        own, everyone = _own_characters(ref), list(seen.play.characters)
        for holder, item in _first_with_items(ref, seen):
            example = cls(giver=holder, receiver=None if holder else next(iter(own), None), name=item.name)
            choices = {"from": _among_holders(seen, own), "to": _among_holders(seen, everyone)}
            yield Offer("Give an item", example, choices, ["name", "count"])
