"""Hand of Exhaustion's words for its values and its requests."""

from projections.sentences.glossary import Asked, Glossary, RequestWords
from projections.sentences.words import listed

_RESTS = {"hour": "for an hour's rest", "overnight": "to rest overnight"}


def _test(asked: Asked) -> str:
    body = asked.body
    helps = [f"their {fact}" for fact in body.get("facts", ())]
    helps += ["their equipment"] if body.get("equipment") else []
    helps += [f"the skill {body['skill']}"] if body.get("skill") else []
    return f"for a test against {body['target']}" + (f", helped by {listed(helps)}" if helps else "")


GLOSSARY = Glossary(
    labels={
        "facts": "",
        "skills": "",
        "unwell": "unwell in",
        "overwhelmed": "overwhelmed in",
        "tests": "the test of",
        "new_session": "what a new session brings",
    },
    character_fields=frozenset({"tests"}),
    terms={
        "waits_for": {"add-card": "a card", "consequence": "its consequence"},
        "new_session": {"fresh-hand": "a fresh hand", "keep-hand": "the same hand"},
    },
    groups={"step": ("consequence",), "card": ("test", "add-card")},
    requests={
        "test": RequestWords("test", _test),
        "trouble": RequestWords(
            "trouble", lambda asked: f"to follow their {asked.body['fact']} into trouble"
        ),
        "rest": RequestWords("rest", lambda asked: _RESTS[asked.body["kind"]]),
    },
)
