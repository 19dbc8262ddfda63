"""Trauma Checks, and the Scars that they leave."""

from itertools import count
from typing import Annotated, Literal

from domain import kit
from .dice import contexts_of
from .state import Ref, Scar, WorldsState

TRAUMA_SIDES = 6
HIGHEST_SCAR = 3


class TraumaChecked(kit.Fact):
    """A Trauma Check about one Condition was read. The Scar or the Condition follows."""

    stored_as = "TraumaChecked"

    reason: str
    result: int
    condition: str
    condition_name: str
    already_held: bool
    outcome: Literal["scar", "condition"]


class ScarGained(kit.Fact):
    """A character took a Scar."""

    stored_as = "ScarGained"

    scar: str
    name: str | None
    source: str

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.sheet(event.character).scars.append(Scar(self.scar, self.name))
        state.character(event.character).caused(cause_of_scar(self.scar), event.position, afresh=True)


class ScarNamed(kit.Fact):
    """A Scar was given its name, and the contexts that it bears on."""

    stored_as = "ScarNamed"

    scar: str
    name: str
    contexts: list[str]

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        sheet, named = state.sheet(event.character), Scar(self.scar, self.name, self.contexts)
        sheet.scars = [named if scar.id == self.scar else scar for scar in sheet.scars]
        state.character(event.character).caused(cause_of_scar(self.scar), event.position)


def cause_of_scar(scar: str) -> str:
    return f"scars.{scar}"


def give_scar(ref: Ref, character: str, name: str | None, source: str) -> None:
    taken = {scar.id for scar in ref.sheet(character).scars}
    if len(taken) >= kit.limits.SCARS:
        detail = f"{ref.name(character)} bears {kit.limits.SCARS} Scars, the most that a sheet holds."
        raise kit.NoRoom("too-many-scars", detail)
    scar = next(scar for number in count(1) if (scar := f"scar-{number}") not in taken)
    ref.record(ScarGained(scar, name, source), character, rules="WR-19")


class NameScar(kit.CharacterCommand):
    """Name a Scar, and say which contexts of a roll it bears on."""

    verb = "name-scar"
    needs_session = False
    public_fields = ("scar", "name", "contexts")

    scar: Annotated[kit.IdOrName, kit.refers_to("scar"), kit.shape("Its id, such as scar-1, or its name.")]
    name: kit.Name
    contexts: Annotated[
        list[kit.Name], kit.shape("It adds a d4 to a roll with any of these.", maxItems=20)
    ] = []

    def decide(self, ref: Ref) -> None:
        scar = next((scar for scar in ref.sheet(self.character).scars if scar.id == self.scar), None)
        if scar is None:
            raise kit.NotFound("scar", f"{ref.name(self.character)} has no such Scar.")
        if scar.contexts and not ref.is_gm:
            raise kit.Forbidden(
                "That Scar is settled, and only the GM can change it.", "scar-settled", "WR-19"
            )
        ref.record(ScarNamed(scar.id, self.name, contexts_of(self.contexts)), self.character, rules="WR-19")

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> kit.Offers:
        if scars := [scar for scar in seen.sheet(character).scars if not scar.contexts]:
            example = cls(character, scars[0].id, scars[0].name or "An old hurt", ["physical"])
            choice = kit.Choice([kit.Option(scar.id, scar.name or f"Unnamed ({scar.id})") for scar in scars])
            yield kit.Offer("Name a Scar", example, {"scar": choice}, ["name", "contexts"])
