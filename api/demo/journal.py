"""A journal for the demo of any game: a page for each use that a table has for one."""

from api.demo.stage import Stage

_HOUSE_RULES = """\
## At the table

1. **Say what you want** before you name a card.
2. A card that is on the table is played.
3. Anyone may call a pause, and need not say why.

## When we disagree

Play on, and open a dispute. The GM rules on it before the next session."""


def keep_a_journal(stage: Stage) -> None:
    table = stage.get("GM")
    heroes = {id: one["name"] for id, one in table["characters"].items() if stage.player_of(id) != "GM"}
    hero, *_, other = heroes
    player = stage.player_of(hero)
    stage.send("GM", "write-page", title="House rules", text=_HOUSE_RULES)

    first = stage.get("GM", "/sessions/1")
    draft = {"title": f"Recap: {first['title']}", "session": 1}
    party = ", ".join(heroes.values())
    so_far = f"{first['summary']}\n\n- **Who was there:** {party}\n- **Found:** a brass lantern"
    aside = "\n\n> Not for the players: the lantern was left there for them."
    written = stage.send("GM", "write-page", **draft, text=so_far + aside, audience="gm")
    page = written.event("PageWritten")["data"]["page"]
    stage.send("GM", "write-page", **draft, page=page, text=so_far, audience="table")

    past = f"{heroes[hero]} left home owing a debt, and has told *nobody* to whom."
    stage.send(player, "write-page", title=f"{heroes[hero]}'s past", text=past, audience="gm", character=hero)
    weakness = "The one who follows them cannot cross running water, and is afraid of the lantern."
    stage.send("GM", "write-page", title="The pursuer's weakness", text=weakness, audience="gm")
    whisper = f"Only {heroes[other]} notices: the lantern is **warm**, though nobody has lit it."
    stage.send("GM", "write-page", title="A whisper", text=whisper, audience=[stage.player_of(other)])
