"""Cards, and the designs that they are printed from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Generic, TypeVar

from msgspec import Struct, json, structs

from domain import limits
from domain.fields import Name, Slug, Text, shape, slug_of
from domain.names import id_for, is_plain, spelling_of
from domain.refusals import Invalid
from domain.sizes import size_of


class CardName(Struct, frozen=True, gc=False):
    """How an event names a card."""

    id: str
    name: str


class Card(Struct, frozen=True, kw_only=True, tag_field="kind", tag="card", gc=False):
    """A card's face. Each game has subclasses, with a `tag` of their own."""

    id: str
    name: str

    # True for a kind of card that everyone knows of, and knows to be held while it is: a Condition.
    public: ClassVar[bool] = False

    @property
    def named(self) -> CardName:
        return CardName(self.id, self.name)


class Design(Struct, kw_only=True):
    """A card as its designer writes it, once for all of its copies."""

    name: Name
    id: Annotated[Slug, shape("Made from the name, if left out.")] | None = None
    copies: Annotated[int, shape(minimum=1, maximum=limits.DECK_CARDS)] = 1
    text: Text = ""

    @property
    def slug(self) -> str:
        return self.id or slug_of(self.name)

    @property
    def is_condition(self) -> bool:
        """Whether it defines a Condition for the table, and is not dealt."""
        return False

    def faults(self) -> dict[str, str]:
        """What is wrong between this design's fields, by field name."""
        return {}


_D = TypeVar("_D", bound=Design)


def copies_of(
    designs: Sequence[_D], pointer: str, held: Mapping[str, str] | None = None
) -> Iterator[tuple[str, _D]]:
    """Each copy's id with its design, once the list, which is at `pointer` in the input, proves sound.

    `held` has the names of the designs that the cards will lie beside, by id.
    """
    deck = DeckList(designs, held)
    if deck.faults:
        raise Invalid({pointer + where: fault for where, fault in deck.faults.items()})
    return ((card, deck.with_id(index)) for index in deck.designs for card in deck.card_ids[index])


class DeckList(Generic[_D]):
    """A list of designs, with the ids of their cards. Each dict is keyed by a design's place in the list.

    `faults` says what is wrong with the list, by JSON Pointer into it.
    """

    def __init__(self, designs: Sequence[_D], held: Mapping[str, str] | None = None) -> None:
        self.designs: dict[int, _D] = {}
        self.card_ids: dict[int, list[str]] = {}
        self.faults: dict[str, str] = {}
        self._design_ids: dict[int, str] = {}
        self._design_names = dict(held or {})
        self._card_names: dict[str, str] = {}
        if (total := sum(design.copies for design in designs)) > limits.DECK_CARDS:
            self.faults[""] = f"A deck holds at most {limits.DECK_CARDS} cards, and this one has {total}."
            return
        if (size := sum(size_of(design) * design.copies for design in designs)) > limits.DECK_BYTES:
            self.faults[""] = (
                f"A deck holds at most {limits.DECK_BYTES:,} bytes, counting every copy, and this one has "
                f"{size:,}. Use fewer copies or shorter texts."
            )
            return
        self.designs = _added_up(designs)
        for index, design in self.designs.items():
            self.faults |= {f"/{index}/{field}": fault for field, fault in design.faults().items()}
        # A given id comes first, and then a plain name, so that `jab` is Jab and not Jab+.
        for index, design in sorted(
            self.designs.items(), key=lambda d: (not d[1].id, not is_plain(d[1].name))
        ):
            self._give_ids(index, design)

    def with_id(self, index: int) -> _D:
        """A design, whose `slug` no design of another name has."""
        design, id = self.designs[index], self._design_ids[index]
        return design if id == design.slug else structs.replace(design, id=id)

    def _give_ids(self, index: int, design: _D) -> None:
        id = design.id or id_for(design.name, self._design_names)
        cards = _numbered(design.slug, design.copies)
        if not design.id and (clash := self._first_taken(cards)):
            id = id_for(design.name, self._design_names | {design.slug: self._card_names[clash]})
            cards = _numbered(id, design.copies)
        if clash := self._first_taken(cards):
            self.faults[f"/{index}/id"] = (
                f"Another card has the id {clash}. Give this one another id."
                if design.id
                else "Another card has this name, and differs from this one. "
                "Make them alike, or give this one another name or an id."
            )
        self._design_ids[index], self.card_ids[index] = id, cards
        self._design_names.setdefault(id, design.name)
        self._card_names |= dict.fromkeys(cards, design.name)

    def _first_taken(self, cards: list[str]) -> str | None:
        return next((card for card in cards if card in self._card_names), None)


def _added_up(designs: Sequence[_D]) -> dict[int, _D]:
    """Designs that are the same card, as one. A list in which no id comes twice keeps its ids."""
    cards = [card for design in designs for card in _numbered(design.slug, design.copies)]
    if len(set(cards)) == len(cards):
        return dict(enumerate(designs))
    firsts: dict[bytes, int] = {}
    added: dict[int, _D] = {}
    for index, design in enumerate(designs):
        face = json.encode(structs.replace(design, name=spelling_of(design.name), copies=1))
        first = firsts.setdefault(face, index)
        earlier = added.get(first)
        added[first] = structs.replace(earlier, copies=earlier.copies + design.copies) if earlier else design
    return added


def _numbered(id: str, copies: int) -> list[str]:
    return [id] if copies == 1 else [f"{id}-{n + 1}" for n in range(copies)]
