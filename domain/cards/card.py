"""Cards, and the designs that they are printed from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, TypeVar

from msgspec import Struct

from domain import limits
from domain.fields import Name, Slug, Text, shape, slug_of
from domain.refusals import Invalid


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
    id: Annotated[Slug, shape("A slug of the name, if left out.")] | None = None
    copies: Annotated[int, shape(minimum=1, maximum=limits.DECK_CARDS)] = 1
    text: Text = ""

    @property
    def slug(self) -> str:
        return self.id or slug_of(self.name)

    def faults(self) -> dict[str, str]:
        """What is wrong between this design's fields, by field name."""
        return {}


_D = TypeVar("_D", bound=Design)


def copies_of(designs: Sequence[_D], pointer: str) -> Iterator[tuple[str, _D]]:
    """Each copy's id with its design, once the list, which is at `pointer` in the input, proves sound."""
    if faults := deck_faults(designs):
        raise Invalid({pointer + where: fault for where, fault in faults.items()})
    return ((card, design) for design in designs for card in _ids(design))


def deck_faults(designs: Sequence[Design]) -> dict[str, str]:
    """What is wrong with a list of designs, by JSON Pointer into it."""
    if (total := sum(design.copies for design in designs)) > limits.DECK_CARDS:
        return {"": f"A deck holds at most {limits.DECK_CARDS} cards, and this one has {total}."}
    faults: dict[str, str] = {}
    used = Counter[str]()
    for index, design in enumerate(designs):
        faults |= {f"/{index}/{field}": fault for field, fault in design.faults().items()}
        ids = _ids(design)
        if clash := next((card for card in ids if used[card]), None):
            faults[f"/{index}/id"] = f"An earlier card has the id {clash}. Give this one another id or name."
        used.update(ids)
    return faults


def _ids(design: Design) -> list[str]:
    return [design.slug] if design.copies == 1 else [f"{design.slug}-{n + 1}" for n in range(design.copies)]
