"""Locations, and the Scenes that are set in them."""

from typing import Annotated, get_args

from domain import kit
from .actions import require_no_open_action
from .consequences import Consequences
from .state import Location, Ref, Scene, SceneKind, SceneSheet, Tags, WorldsState
from .tags import distinct_tags


class LocationSet(kit.Fact):
    """A Location was put on the map, or changed."""

    stored_as = "LocationSet"

    location: str
    name: str
    safe: bool
    tags: list[str]

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.table.locations[self.location] = Location(self.name, self.safe, self.tags)


class SceneStarted(kit.Fact):
    """A Scene began."""

    stored_as = "SceneStarted"
    version = 2
    prose_fields = ("stakes",)

    number: int
    kind: SceneKind
    location: str | None
    location_name: str | None
    stakes: str

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.table.scenes = self.number
        state.table.scene = Scene(self.number, self.kind, self.location, self.stakes)


class SceneEnded(kit.Fact):
    """A Scene ended, and with it all that lasts for a Scene."""

    stored_as = "SceneEnded"

    number: int

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.table.scene = None
        for character in state.play.characters.values():
            character.sheet.scene = SceneSheet()


def require_safe(ref: Ref, location: Location | None) -> None:
    fault = f"{location.name} is not one." if location else "Choose one."
    ref.require(location and location.safe, "WR-20", "not-safe", f"Downtime needs a Safe Location. {fault}")


def _among_locations(seen: WorldsState, only_safe: bool = False) -> list[kit.Option]:
    locations = seen.table.locations.items()
    return [kit.Option(key, location.name) for key, location in locations if location.safe or not only_safe]


def _id_for(name: str, locations: dict[str, Location]) -> str:
    """A Location that was given only an id is called by it, until a name with that slug comes."""
    return kit.id_for(name, {id: place.name for id, place in locations.items() if place.name != id})


class SetLocation(kit.Command):
    """Put a Location on the map, or change one. What is left out stays as it was."""

    verb = "set-location"
    sender = "gm"
    needs_session = False
    public_fields = ("id", "name", "safe", "tags")

    id: Annotated[kit.Slug, kit.shape("Made from the name, if left out.")] | None = None
    name: kit.Name | None = None
    safe: (
        Annotated[bool, kit.shape("Whether Downtime is possible there. A new one is not.")] | kit.UnsetType
    ) = kit.UNSET
    tags: Annotated[Tags, kit.shape("Anyone in a Scene there can use these.")] | kit.UnsetType = kit.UNSET

    def decide(self, ref: Ref) -> None:
        key = self.id or (self.name and _id_for(self.name, ref.table.locations))
        if not key:
            raise kit.Invalid({"/name": "Give the Location a name or an id."})
        if not (len(ref.table.locations.keys() | {key}) <= kit.limits.LOCATIONS):
            raise kit.Refusal("too-many-locations", f"A map holds at most {kit.limits.LOCATIONS} Locations.")
        old = ref.table.locations.get(key, Location(key, safe=False, tags=[]))
        safe = old.safe if self.safe is kit.UNSET else self.safe
        tags = old.tags if self.tags is kit.UNSET else distinct_tags(self.tags)
        ref.record(LocationSet(key, self.name or old.name, safe, tags), rules="WR-20")

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        yield kit.Offer(
            "Add a Location", cls(name="Wayside shelter", safe=True), asks=["name", "safe", "tags"]
        )
        if options := _among_locations(seen):
            choices = {"id": kit.Choice(options)}
            yield kit.Offer(
                "Change a Location", cls(str(options[0].value)), choices, ["name", "safe", "tags"]
            )


class StartScene(kit.Command):
    """Start a Scene, ending any that is running. Every Ready Hand is filled."""

    verb = "start-scene"
    sender = "gm"
    public_fields = ("kind", "location", "stakes")

    kind: SceneKind = "exploration"
    location: Annotated[kit.IdOrName, kit.refers_to("location")] | None = None
    stakes: kit.Text = ""

    def draws_for(self, state: WorldsState) -> str:
        characters = state.in_play
        return characters[0] if len(characters) == 1 else super().draws_for(state)

    def decide(self, ref: Ref) -> None:
        location = ref.table.locations.get(self.location or "")
        if self.location is not None and location is None:
            raise kit.NotFound("location", f"There is no Location {self.location}. Put it on the map first.")
        if self.kind == "downtime":
            require_safe(ref, location)
        if ref.table.scene is not None:
            EndScene().decide(ref)
        name = location.name if location else None
        ref.record(
            SceneStarted(ref.table.scenes + 1, self.kind, self.location, name, self.stakes), rules="WR-20"
        )
        for character in ref.state.in_play:
            Consequences(ref).hand_of(character).fill()

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        if seen.table.scene is not None:
            return
        kinds = [kit.Option(kind, kind.capitalize()) for kind in get_args(SceneKind) if kind != "downtime"]
        choices = {
            "kind": kit.Choice(kinds),
            "location": kit.Choice([kit.Option(None, "None"), *_among_locations(seen)]),
        }
        yield kit.Offer("Start a Scene", cls(), choices, ["stakes"])
        if safe := _among_locations(seen, only_safe=True):
            yield kit.Offer(
                "Start Downtime", cls("downtime", str(safe[0].value)), {"location": kit.Choice(safe)}
            )


class EndScene(kit.Command):
    """End the Scene. Ready cards stay Ready."""

    verb = "end-scene"
    sender = "gm"

    def decide(self, ref: Ref) -> None:
        ref.require(ref.table.scene, "WR-20", "no-scene", "No Scene is running.")
        require_no_open_action(ref)
        ref.record(SceneEnded(ref.table.scenes), rules="WR-20")

    @classmethod
    def offers(cls, ref: Ref, seen: WorldsState) -> kit.Offers:
        yield kit.Offer("End the Scene", cls())
