"""Sentences for the journal."""

from domain.campaign.journal import PageWritten
from projections.sentences.narrator import NamedEvent, sentence
from projections.sentences.words import ending, listed


def _page_written(fact: PageWritten, event: NamedEvent) -> str:
    if isinstance(fact.audience, list):
        others = [event.member(member) for member in fact.audience if member != fact.author]
        readers = f", for {listed(others)}" if others else ", in private"
    else:
        readers = ", for the GM" * (fact.audience == "gm")
    verb = "writes" if fact.revision == 1 else "revises"
    return f"{event.actor} {verb} page {fact.page} of the journal{readers}{ending(fact.title or '')}"


SENTENCES = (sentence(PageWritten, _page_written),)
