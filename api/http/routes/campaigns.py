"""Campaigns, and their tables at any position."""

from typing import Annotated, Any

from msgspec import Struct

from api.http.call import Call, Moment
from api.http.routing import CAMPAIGN, Routes, query_of
from api.schemas import parse
from domain.campaign.typed_names import character_id
from domain.engine.state import Dealing
from domain.fields import CharacterId, Name, Slug, shape
from domain.ledger.access.membership import Admission
from domain.ledger.transfer import deleting
from domain.refusals import Invalid
from projections.presentation import Odds
from projections.views.actions import Actions, legal_actions
from projections.views.campaigns import CampaignList, campaign_list
from projections.views.items import StashDetail, stash_detail
from projections.views.table import CharacterDetail, TableView, character_detail, table_view

routes = Routes("Campaigns")


class NewCampaign(Struct):
    name: Name
    game: Annotated[Slug, shape(of_game="id")]
    settings: Annotated[dict[str, Any], shape(of_game="settings")] = {}
    dealing: Annotated[Dealing, shape("`table` is for real cards and dice.")] = "server"
    gm_name: Name = "GM"


class CampaignAccess(Struct):
    """A new campaign, with its GM's token, which is shown only this once."""

    id: str
    token: str
    member: str
    position: int

    @classmethod
    def of(cls, admission: Admission) -> "CampaignAccess":
        return cls(admission.campaign, admission.token, admission.member, admission.position)


@routes.add("POST", "/v1/campaigns", "creator", 201, keyed=True)
def create_campaign(call: Call, body: NewCampaign) -> CampaignAccess:
    """Create a campaign."""
    if body.game not in call.service.games:
        raise Invalid({"/game": f"Must be one of: {', '.join(call.service.games)}."})
    rulebook = call.service.games[body.game].rulebook
    try:
        settings = parse(body.settings, rulebook.game.settings)
    except Invalid as invalid:
        raise invalid.within("/settings") from None
    key = call.idempotency("create-campaign", body)
    return CampaignAccess.of(
        call.ledger.membership.found_campaign(rulebook, body.name, body.dealing, settings, body.gm_name, key)
    )


@routes.add("GET", "/v1/campaigns", "own", scope="public")
def list_campaigns(call: Call) -> CampaignList:
    """List every campaign, for the host, or the one that a member's token belongs to."""
    if not call.is_host:
        return campaign_list(call.ledger.campaigns, [call.identify().campaign])
    call.require_host(None)
    return campaign_list(call.ledger.campaigns, call.ledger.store.log.campaigns())


@routes.add("GET", CAMPAIGN, scope="public")
def get_table(call: Call, query: Moment) -> TableView:
    """Read the table: every sheet and pile, now or at any position."""
    return table_view(call.reader(query))


class Confirmation(Struct):
    name: Annotated[Name, shape("The campaign's name, to confirm.")]


class Deleted(Struct):
    id: str


@routes.add("DELETE", CAMPAIGN, "host")
def delete_campaign(call: Call, query: Confirmation) -> Deleted:
    """Delete a campaign for good. Its forks stay, and so do any exports and backups."""
    deleting.delete_campaign(call.ledger, call.campaign.id, query.name)
    return Deleted(call.campaign.id)


@routes.add("GET", f"{CAMPAIGN}/characters/<character>", scope="public")
def get_character(call: Call, character: str, query: Moment) -> CharacterDetail:
    """Read one character, with how each derived value comes about."""
    reader = call.reader(query)
    return character_detail(reader, character_id(reader.seen, character))


@routes.add("GET", f"{CAMPAIGN}/stash", scope="public")
def get_stash(call: Call, query: Moment) -> StashDetail:
    """Read what the party holds in common, with how each count comes about."""
    return stash_detail(call.reader(query))


class ActionsQuery(Moment, kw_only=True):
    character: (
        Annotated[CharacterId, shape("Only this character's. `gm` also gives those of no character.")] | None
    ) = None


@routes.add("GET", f"{CAMPAIGN}/actions", scope="public")
def get_actions(call: Call, query: ActionsQuery) -> Actions:
    """List what this member may do now."""
    reader = call.reader(query)
    character = query.character and character_id(reader.seen, query.character)
    return legal_actions(call.ledger.environment, reader, call.scope, character)


class OddsQuery(Moment, kw_only=True):
    character: CharacterId


@routes.add("GET", f"{CAMPAIGN}/odds", reads=lambda game: [OddsQuery, game.odds_query], scope="public")
def get_odds(call: Call) -> Odds:
    """Work out the exact chance of a check or a draw, from what the reader may know.

    Beside `character` and the position, it takes the parameters of the campaign's game.
    """
    given = query_of(call)
    common = {name: given.pop(name) for name in OddsQuery.__struct_encode_fields__ if name in given}
    query = parse(common, OddsQuery, from_text=True)
    reader = call.reader(query)
    presentation = reader.presentation
    if presentation.odds is None or presentation.odds_query is None:
        raise Invalid({"": "This game has no odds to work out."})
    question = parse(given, presentation.odds_query, from_text=True)
    character = character_id(reader.seen, query.character)
    reader.seen.holding(character)
    return presentation.odds(reader.seen, character, question)
