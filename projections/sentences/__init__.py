"""The sentences for facts that belong to no one game. Importing this registers them with `narrate`."""

from projections.sentences import common, disclosures, disputes

__all__ = ["common", "disclosures", "disputes"]
