"""Sentences for renaming, closing and erasing."""

from domain.campaign import housekeeping
from domain.campaign.decks import UploadRemoved
from domain.campaign.erasure.facts import TextErased
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import ending

STILL_STORED = "Text from release 1.0 is hidden from every view, but the database and exports still hold it."


def _member_renamed(fact: housekeeping.MemberRenamed, event: NamedEvent) -> str:
    if fact.member == event.actor_id:
        return f"A member takes the name {fact.name}."
    return f"{event.actor} gives a member the name {fact.name}."


def _text_erased(fact: TextErased, event: NamedEvent) -> str:
    what = "a former member's name and words" if fact.member else f"the words of event {fact.position}"
    if fact.origin:
        told = f"As in the campaign that this one was forked from, {what} are erased."
    elif fact.member == event.actor_id:
        told = "A member leaves, and erases their name and words."
    else:
        told = f"{event.actor} erases {what}."
    return f"{told} {STILL_STORED}" if fact.hidden else told


SENTENCES = (
    sentence(
        housekeeping.CampaignRenamed,
        lambda fact, event: f"{event.actor} renames the campaign from “{fact.formerly}” to “{fact.name}”.",
    ),
    sentence(housekeeping.MemberRenamed, _member_renamed),
    sentence(
        housekeeping.CampaignClosed,
        lambda fact, event: f"{event.actor} closes the campaign to play{ending(fact.notice)}",
    ),
    sentence(housekeeping.CampaignReopened, lambda fact, event: f"{event.actor} reopens the campaign."),
    sentence(
        UploadRemoved, lambda fact, event: f"{event.actor} removes the deck uploaded at event {fact.upload}."
    ),
    sentence(TextErased, _text_erased),
)
