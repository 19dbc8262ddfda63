"""The list of campaigns."""

from collections.abc import Iterable

from msgspec import Struct

from domain.campaign.rulebook import UnreadableEvent
from domain.campaign.state import Dealing, Parent
from domain.ledger.ledger import Ledger
from projections.table import MemberView, Time, member_views


class CampaignSummary(Struct):
    id: str
    name: str
    game: str
    dealing: Dealing
    head: int
    sessions: int
    updated: Time
    parent: Parent | None
    members: list[MemberView]


class CampaignList(Struct):
    """Campaigns, the latest played first. `unreadable` gives the cause for any that cannot be loaded."""

    campaigns: list[CampaignSummary]
    unreadable: dict[str, str]


def campaign_list(ledger: Ledger, ids: Iterable[str]) -> CampaignList:
    found = CampaignList([], {})
    for id in ids:
        try:
            campaign = ledger.campaign(id)
        except UnreadableEvent as error:
            found.unreadable[id] = str(error)
            continue
        state, game = campaign.state, campaign.rulebook.game.id
        record, members = state.record, member_views(state)
        found.campaigns.append(
            CampaignSummary(
                id,
                record.name,
                game,
                record.dealing,
                campaign.head,
                record.sessions,
                state.time,
                record.parent,
                members,
            )
        )
    found.campaigns.sort(key=lambda summary: summary.updated, reverse=True)
    return found
