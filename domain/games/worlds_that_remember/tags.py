"""Tags: words that are true of a character, and bring dice to the rolls that they bear on."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated

from domain import kit
from .state import Ref, Tags, WorldsState


class TagsChanged(kit.Fact):
    """A character gained or lost Tags. With `for_scene`, those added last until the Scene ends."""

    stored_as = "TagsChanged"
    version = 2
    prose_fields = ("reason",)

    added: list[str]
    removed: list[str]
    for_scene: bool
    reason: str

    def prose_paths(self, verb: str) -> list[str]:
        """In any other command, `reason` is the name of a card or a rule."""
        return ["reason"] * (verb == "change-tag")

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        sheet = state.sheet(event.character)
        sheet.tags = [tag for tag in sheet.tags if tag not in self.removed]
        sheet.scene.tags = [tag for tag in sheet.scene.tags if tag not in self.removed]
        (sheet.scene.tags if self.for_scene else sheet.tags).extend(self.added)
        state.character(event.character).caused("tags", event.position)


def one_or_many(words: str | list[str]) -> list[str]:
    return [words] if isinstance(words, str) else words


def find_tag(tag: str, among: Iterable[str]) -> str | None:
    """The same Tag, as it was first written."""
    spelling = kit.spelling_of(tag)
    return next((other for other in among if kit.spelling_of(other) == spelling), None)


def tag_meant(typed: str, among: Iterable[str]) -> str | None:
    """The Tag that a command names, perhaps without its accents."""
    tags = distinct_tags(among)
    return kit.Names(dict(zip(tags, tags, strict=True))).find(typed)


def distinct_tags(typed: Iterable[str]) -> list[str]:
    tags: dict[str, str] = {}
    for tag in typed:
        tags.setdefault(kit.spelling_of(tag), tag.strip())
    return list(tags.values())


def usable_tags(state: WorldsState, character: str) -> list[str]:
    location = state.table.location
    return distinct_tags([*state.sheet(character).all_tags, *(location.tags if location else ())])


def give_tag(
    ref: Ref, character: str, tag: str, source: str, rules: kit.Rules, for_scene: bool = False
) -> None:
    sheet = ref.sheet(character)
    if not find_tag(tag, sheet.all_tags if for_scene else sheet.tags):
        _record(ref, character, TagsChanged([tag.strip()], [], for_scene, source), rules)


def _require_room(ref: Ref, character: str, fact: TagsChanged) -> None:
    if fact.added and len(ref.sheet(character).all_tags + fact.added) - len(fact.removed) > kit.limits.TAGS:
        detail = f"A character holds at most {kit.limits.TAGS} Tags. Remove some of {ref.name(character)}'s."
        raise kit.NoRoom("too-many-tags", detail)


def _record(ref: Ref, character: str, fact: TagsChanged, rules: kit.Rules) -> None:
    _require_room(ref, character, fact)
    ref.record(fact, character, rules=rules)


class ChangeTag(kit.CharacterCommand):
    """Give a character Tags, take Tags away, or both."""

    verb = "change-tag"
    needs_session = False
    public_fields = ("add", "remove", "reason")

    add: Annotated[Tags | kit.Name, kit.shape("The Tag or Tags to gain.", title="Tags gained")] = []
    remove: Annotated[Tags | kit.Name, kit.shape("The Tag or Tags to lose.", title="Tags lost")] = []
    reason: kit.Text = ""

    def decide(self, ref: Ref) -> None:
        if not (self.add or self.remove):
            raise kit.Invalid({"/add": "Name a Tag to add or to remove."})
        sheet, who = ref.sheet(self.character), ref.name(self.character)
        removed = []
        for typed in distinct_tags(one_or_many(self.remove)):
            meant = tag_meant(typed, sheet.all_tags) or ""
            ref.require(meant, None, "tag-not-held", f"{who} has no Tag {typed}.")
            removed += [tag for tag in sheet.all_tags if find_tag(meant, [tag]) and tag not in removed]
        added, kept = distinct_tags(one_or_many(self.add)), [tag for tag in sheet.tags if tag not in removed]
        for tag in added:
            ref.require(not find_tag(tag, kept), None, "tag-held", f"{who} has the Tag {tag} already.")
        fact = TagsChanged(added, removed, False, self.reason)
        _require_room(ref, self.character, fact)
        ref.checks_passed()
        ref.record(fact, self.character, rules="WR-15")

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> kit.Offers:
        tags = seen.sheet(character).all_tags
        fresh = next(tag for n in count(1) if not find_tag(tag := f"New Tag {n}", tags))
        yield kit.Offer("Gain a Tag", cls(character, add=[fresh]), asks=["add", "reason"])
        if tags:
            choice = kit.Choice([kit.Option(tag, tag) for tag in tags], 1, len(tags))
            yield kit.Offer("Lose a Tag", cls(character, remove=tags[-1:]), {"remove": choice}, ["reason"])
