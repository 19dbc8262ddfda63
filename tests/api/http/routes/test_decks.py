import pytest

from api.decks.writing import MEDIA_TYPES
from domain import limits

CSV = "Name,Copies,Die,Artist\nSecret Stair,12,d8,Ana\n"


@pytest.fixture
def table(new_table):
    table = new_table("worlds-that-remember")
    table.join("Ana")
    table.join("Bo")
    return table


def upload(table, member, data=CSV, headers=None, **query):
    query = {"name": "Scout"} | query
    return table.request(
        member, "POST", f"{table.path}/decks", data=data, query_string=query, headers=headers or {}
    )


def uploads(table, member):
    return [deck["name"] for deck in table.get(member, "/decks")["decks"] if not deck["starter"]]


def download(table, name, **query):
    headers = {"Authorization": f"Bearer {table.tokens['Ana']}"}
    return table.client.get(f"{table.path}/decks/{name}", headers=headers, query_string=query)


def test_a_preview_shows_what_an_upload_would_store_and_stores_nothing(table):
    head = table.head
    preview = table.request("Ana", "POST", f"{table.path}/deck-previews", data=CSV)
    assert (preview["cards"], preview["ignored_columns"], table.head) == (12, ["Artist"], head)
    upload(table, "Ana")
    assert preview["designs"] == table.events("Ana", type="DeckUploaded")[0]["data"]["cards"]
    with table.refusing(code="bad-deck"):
        table.request("Ana", "POST", f"{table.path}/deck-previews", data=CSV.replace("12", "many"))


def test_an_uploaded_deck_is_dealt_from(table):
    receipt = upload(table, "Ana")
    assert (receipt["cards"], receipt["ignored_columns"], receipt["position"]) == (12, ["Artist"], table.head)
    table.send("Ana", "add-character", id="kael", name="Kael", deck="Scout")
    cards = table.campaign.state.holding("kael").cards.values()
    assert [(card.name, card.die) for card in cards] == [("Secret Stair", "d8")] * 12


@pytest.mark.parametrize("other", ["Bo", "GM"])
def test_a_deck_is_its_uploaders_until_it_is_shared(table, other):
    upload(table, "Ana")
    assert (uploads(table, "Ana"), uploads(table, other)) == (["Scout"], [])
    assert "Secret Stair" not in str(table.events(other))
    with table.refusing(code="deck-not-found"):
        table.get(other, "/decks/Scout")
    upload(table, "Ana", shared="true")
    assert "Secret Stair" in table.get(other, "/decks/Scout")
    assert uploads(table, "Ana") == ["Scout"]


def test_a_shared_screen_is_shown_no_private_deck(table):
    upload(table, "Ana")
    assert "Scout" not in str(table.get("Ana", "/decks", **{"as": "public"}))
    with table.refusing(code="deck-not-found"):
        table.get("Ana", "/decks/Scout", **{"as": "public"})


@pytest.mark.parametrize("format", MEDIA_TYPES)
def test_a_download_uploads_again_unchanged(table, format):
    upload(table, "Ana", name='Été "1/2"')
    file = download(table, "%C3%89t%C3%A9%20%221%2F2%22", format=format)
    assert file.mimetype == MEDIA_TYPES[format]
    names = f"filename=ete-1-2.{format}; filename*=UTF-8''%C3%89t%C3%A9%20%221-2%22.{format}"
    assert file.headers["Content-Disposition"] == f"attachment; {names}"
    upload(table, "Ana", file.data, name="Again")
    assert download(table, "Again", format="json").json == download(table, 'Été "1/2"', format="json").json


def test_an_upload_names_its_code_page_or_is_warned(table):
    file = "Name;Copies\nУдар;2".encode("cp1251")
    [warning] = upload(table, "Ana", file)["warnings"]
    assert "Windows-1252, which gives 'Óäàð'" in warning
    assert upload(table, "Ana", file, encoding="windows-1251")["warnings"] == []
    assert download(table, "Scout", format="json").json[0]["name"] == "Удар"


def test_an_effect_may_name_a_condition_that_the_table_has_defined(table):
    file = "Name,Effects\nSalve,remove_condition numb; remove_condition wounded"
    assert len(upload(table, "Ana", file)["warnings"]) == 1
    table.gm("define-condition", name="Numb")
    assert upload(table, "Ana", file)["warnings"] == []


def test_a_starter_deck_is_a_template(table):
    starter = table.get("Ana", "/decks")["decks"][0]["name"]
    assert upload(table, "Ana", download(table, starter).data)["cards"] == 12
    with table.refusing(code="name-taken"):
        upload(table, "Ana", name=starter)


def test_bad_rows_are_listed_and_nothing_is_imported(table):
    with table.refusing(code="bad-deck", status=422) as raised:
        upload(table, "Ana", f"{CSV}Hide,two,d6\nDash,1,d7\n")
    errors = raised.value.problem["errors"]
    assert [error["pointer"] for error in errors] == ["/rows/3/copies", "/rows/4/die"]
    assert errors[1]["detail"].startswith("Row 4, Die: 'd7' is not one of d4, d6")


@pytest.mark.parametrize(
    ("status", "request_"),
    [
        (413, {"data": " " * (limits.DECK_FILE_BYTES + 1)}),
        (413, {"data": "Name\n" * (limits.DECK_FILE_ROWS + 1)}),
        (415, {"headers": {"Content-Type": "multipart/form-data; boundary=b"}}),
        (422, {"data": bytes(range(256))}),
        (422, {"name": ""}),
        (422, {"name": ".."}),
        (422, {"name": "/Scout"}),
        (422, {"name": "Two\nlines"}),
    ],
)
def test_a_bad_upload_is_refused(table, status, request_):
    with table.refusing(status=status):
        upload(table, "Ana", **request_)


def test_a_spectator_uploads_nothing(table):
    table.join("Cy", "spectator")
    with table.refusing(status=403):
        upload(table, "Cy")


def test_a_game_of_playing_cards_has_no_deck_files(new_table):
    table = new_table("hand-of-exhaustion")
    assert table.get("GM", "/decks") == {"decks": []}
    with table.refusing(code="no-designed-cards"):
        upload(table, "GM")
