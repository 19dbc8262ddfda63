"""Founding campaigns and seating members: the steps that hand out a token."""

from dataclasses import dataclass

from domain.campaign import members
from domain.campaign.referee import AnyReferee
from domain.campaign.state import HOST, Dealing, Role, Settings
from domain.ledger.campaign import Campaign
from domain.ledger.ledger import Ledger
from domain.ledger.tokens import Credential


@dataclass(frozen=True)
class Admission:
    """A member's new token, and the campaign once it has announced it."""

    campaign: Campaign
    member: str
    token: str


def found_campaign(
    ledger: Ledger, game: str, name: str, dealing: Dealing, settings: Settings, gm_name: str
) -> Admission:
    campaign = ledger.blank(game)
    gm = new_credential(ledger, campaign.id)
    token = ledger.tokens.issue(gm)

    def found(ref: AnyReferee) -> None:
        members.create_campaign(ref, name, dealing, settings)
        members.add_member(ref, gm.member, gm_name, "gm", gm.id)

    return Admission(ledger.execute(campaign, HOST, "create-campaign", found).campaign, gm.member, token)


def add_member(
    ledger: Ledger, campaign: Campaign, actor: Credential | str, name: str, role: Role
) -> Admission:
    new = new_credential(ledger, campaign.id)
    token = ledger.tokens.issue(new)
    outcome = ledger.execute(
        campaign, actor, "add-member", lambda ref: members.add_member(ref, new.member, name, role, new.id)
    )
    return Admission(outcome.campaign, new.member, token)


def reissue_token(ledger: Ledger, campaign: Campaign, actor: Credential | str, member: str) -> Admission:
    members.find_member(campaign.state, member)
    new = new_credential(ledger, campaign.id, member)
    token = ledger.tokens.issue(new)
    outcome = ledger.execute(
        campaign, actor, "reissue-token", lambda ref: members.reissue_token(ref, member, new.id)
    )
    return Admission(outcome.campaign, member, token)


def new_credential(ledger: Ledger, campaign: str, member: str | None = None) -> Credential:
    return Credential(campaign, member or f"m-{ledger.entropy(5)}", ledger.entropy(6))
