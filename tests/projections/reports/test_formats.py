import csv
import io
import re

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.support.audit import seated, turn

AWKWARD = [
    "<script>alert(1)</script><img src=x onerror=alert(1)>",
    '"><b>&amp;',
    "[link](https://example.org) ![x](y) <https://example.org> www.example.org",
    "**bold** _it_ `code` ~~gone~~ a | b \\",
    "first\n\n# second\r\n- third\n```",
    "=1+1",
    " \t@SUM(A1)",
    "-2;=3+4",
    "+1",
    "\x1b[2J\x9b31m\x07\u202egnp",
    "{{ 7 * 7 }}",
]


def played(host, words):
    """A session with the same words wherever a person can type."""
    table = host.table(gm_confirms="nothing")
    table.members["ana"] = table.join(words)
    table.add("ana", name=words)
    table.gm("start-session", title=words)
    before = turn(table, "ana").position
    table.send(words, "note", text=words)
    table.gm("correct", character="ana", set={"score": 1}, reason=words)
    table.gm("rewind", to=before, reason=words)
    table.do("ana", "rest")
    table.gm("end-session", summary=words)
    return table


def written(table, format):
    text = table.get("GM", "/sessions/1/report", format=format)
    assert not re.search("[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]", text)
    return text


def page(table, format):
    text = written(table, format)
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    return BeautifulSoup(html if format == "markdown" else text, "html.parser")


def rows(table):
    return list(csv.DictReader(io.StringIO(written(table, "csv").removeprefix("\ufeff"))))


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_what_people_type_adds_no_markup(new_host, format):
    def tags(soup):
        return [(tag.name, sorted(tag.attrs)) for tag in soup.find_all()]

    expected = tags(page(played(new_host(seed=1), "Plain words"), format))
    for words in AWKWARD:
        soup = page(played(new_host(seed=1), words), format)
        assert tags(soup) == expected, words
        if words.isprintable():
            assert words in soup.h1.text
            assert words in soup.tbody.text


def test_a_recap_is_in_every_format_for_those_who_may_read_it(host):
    table = seated(host)
    table.gm("end-session")
    table.gm("start-session")
    text = "We **won**.\n\n<script>x</script>\n\n1\\. [Map](https://example.org)\n\n\\- \\# End"
    table.send("ana", "write-page", title="The ford", text=text, session=1)
    table.gm("write-page", title="Unseen", text="A spy watched.", session=1, audience="gm")
    assert [one["title"] for one in table.get("GM", "/sessions/1/report")["recaps"]] == ["The ford", "Unseen"]
    assert table.get("GM", "/sessions/2/report")["recaps"] == []

    recap = page(table, "html").select_one(".recap")
    assert [tag.name for tag in recap.select("p *")] == ["small", "strong", "a"]
    quotes = page(table, "markdown").select("blockquote")
    assert [(quote.text.strip(), len(quote.find_all())) for quote in quotes] == [
        (words, 1) for words in ("We won.", "<script>x</script>", "1. Map", "- # End", "A spy watched.")
    ]
    assert [row["item"] for row in rows(table) if row["section"] == "recap"] == ["The ford", "Unseen"]
    for format in ("json", "html", "markdown", "csv"):
        for member, query in (("ana", {}), ("GM", {"as": "public"})):
            shown = str(table.get(member, "/sessions/1/report", format=format, **query))
            assert ("The ford" in shown, "spy" in shown, "Unseen" in shown) == (True, False, False)


def test_no_cell_starts_a_formula_whichever_way_the_row_is_split(host):
    for words in AWKWARD:
        found = rows(played(host, words))
        cells = [part for row in found for cell in row.values() for part in cell.split(";")]
        assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))], words


def test_the_csv_has_the_reports_figures(host):
    table = played(host, 'Zoë, "the Knife"')
    found, report = rows(table), table.get("GM", "/sessions/1/report")

    def section(name, *columns):
        return [tuple(row[column] for column in columns) for row in found if row["section"] == name]

    assert ("played", "1", 'Zoë, "the Knife"') in section("total", "item", "amount", "text")
    assert section("deck", "amount") == [("52",), ("50",), ("51",)]
    assert section("intervention", "item", "superseded") == [("correct", "yes"), ("rewind", "no")]
    assert section("story", "position", "text") == [(str(e["position"]), e["text"]) for e in report["story"]]


def test_the_page_stands_alone_and_charts_the_deck_with_its_rests(host):
    table = played(host, "Ana")
    soup = page(table, "html")
    assert not soup.select("script, link, [src]")
    assert {a["href"] for a in soup.select("a")} <= {f"#{line['id']}" for line in soup.select("li[id]")}
    assert len(soup.select("del")) == 1
    steps = re.findall(r"H([\d.]+)V([\d.]+)", soup.select_one("path.deck")["d"])
    assert [float(y) for _, y in steps] == [round(110 * 2 / 52, 1), round(110 / 52, 1)]
    assert [line["x1"] for line in soup.select(".rest line")] == [steps[-1][0]]


@pytest.mark.parametrize("format", ["markdown", "csv", "html"])
def test_a_session_with_nobody_in_it_has_a_report_in_each_format(new_table, format):
    table = new_table()
    table.gm("start-session")
    headers = {"Authorization": f"Bearer {table.tokens['GM']}"}
    response = table.client.get(f"{table.path}/sessions/1/report?format={format}", headers=headers)
    assert response.content_type == f"text/{format}; charset=utf-8"
    assert "Session 1 starts." in response.text


def test_a_report_holds_only_what_its_reader_may_see(host):
    table = seated(host)
    table.do("ana", "draw")
    table.send("ana", "note", text="I mean to betray Bo.", audience="gm")
    for format in ("markdown", "csv", "html"):
        for member in ("ana", "bo"):
            text = table.get(member, "/sessions/1/report", format=format)
            assert ("betray" in text, table.cards("ana")[0]["name"] in text) == (member == "ana",) * 2


@pytest.mark.parametrize("format", ["json", "markdown", "csv", "html"])
def test_every_report_names_its_viewpoint(host, format):
    table = played(host, "Ana")
    for member, query, words in [
        ("GM", {}, "Private to GM."),
        ("Ana", {}, "Private to Ana."),
        ("GM", {"as": table.members["Ana"]}, "Private to Ana."),
        ("GM", {"as": "public"}, "The public report."),
    ]:
        assert words in str(table.get(member, "/sessions/1/report", format=format, **query))


def test_an_erased_recap_is_in_no_format(host):
    table = seated(host)
    written_at = table.send("ana", "write-page", title="Gossip", text="Bo **cheats**.", session=1).position
    table.send("ana", "redact", position=written_at)
    assert page(table, "html").select_one(".recap h3").text == "[erased]"
    for format in ("json", "html", "markdown", "csv"):
        assert not re.search("Gossip|cheats", str(table.get("GM", "/sessions/1/report", format=format)))
