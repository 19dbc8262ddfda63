"""The list of campaigns."""

from collections.abc import Iterable

from msgspec import Struct

from domain.engine.events import UnreadableEvent
from domain.engine.state import Dealing, Parent
from domain.ledger.log.cache import Campaigns
from domain.refusals import NotFound
from projections.views.table import MemberView, Time, member_views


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
    closed: bool


class CampaignList(Struct):
    """Campaigns, the latest played first. `unreadable` gives the cause for any that cannot be loaded."""

    campaigns: list[CampaignSummary]
    unreadable: dict[str, str]


def campaign_list(campaigns: Campaigns, ids: Iterable[str]) -> CampaignList:
    found = CampaignList([], {})
    for id in ids:
        try:
            campaign = campaigns.get(id)
        except UnreadableEvent as error:
            found.unreadable[id] = str(error)
            continue
        except NotFound:
            # It has just been deleted.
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
                record.closed is not None,
            )
        )
    found.campaigns.sort(key=lambda summary: summary.updated, reverse=True)
    return found
