"""The checker as one file, opened from disk."""

import io
from contextlib import closing

import pytest
from playwright.sync_api import expect

from api.checker_file import checker_file
from api.schemas import parse
from domain.ledger.proof.checkpoints import checkpoints_in
from domain.ledger.transfer.lines import AlteredArchive, BadArchive
from domain.ledger.transfer.spooling import spooled
from tests.support import webdriver
from tests.support.accessibility import serious_faults
from tests.support.archives import export, export_full, fork, imported, played
from tests.support.browser import PHONE
from tests.support.checker_cases import PARTED, REWRITTEN, SOUND, backdated, cases, checkpoint
from tests.support.tables import ALL_GAMES, Host

# Fills in the form and presses its button in one step, which is several times cheaper than pointing.
CHECK = """async ([bytes, kept]) => {
  const [input, pasted] = ["input", "textarea"].map((tag) => document.querySelector(tag));
  const files = new DataTransfer();
  files.items.add(new File([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], "mine.jsonl"));
  input.files = files.files;
  input.dispatchEvent(new Event("change"));
  pasted.value = kept;
  document.querySelector("button.primary").click();
  while (!document.querySelector(".check-verdict")) await new Promise((resolve) => setTimeout(resolve, 5));
  const verdict = document.querySelector(".check-verdict");
  return [verdict.classList[1], verdict.textContent];
}"""
# Where the browser says less than the command's "verified": it has nothing to compare, or knows a key.
STRICTER = {"nothing kept", "another key"}
LEVELS = {"verified": "sound", "failed": "failed", "undecided": "undecided", "unusable": "undecided"}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("disk") / "checker.html"
    path.write_bytes(checker_file())
    return path.as_uri()


@pytest.fixture(scope="module")
def all_cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosts")
    with closing(Host(folder / "a.db", seed=1)) as host, closing(Host(folder / "b.db", seed=2)) as other:
        return cases(host, other)


def misjudged(all_cases, check):
    wrong = {}
    for name, case in all_cases.items():
        level, text = check([case.data.decode("latin-1"), case.kept])
        expected = "undecided" if name in STRICTER else LEVELS[case.command]
        if level != expected or not all(words in text for words in case.words):
            wrong[name] = (level, text)
    return wrong


def command_on(case):
    rulebooks = {each.game.id: each.rulebook for each in ALL_GAMES}
    try:
        with spooled(io.BufferedReader(io.BytesIO(case.data)), rulebooks, parse) as spool:
            findings = spool.verify(kept=checkpoints_in(case.kept) if case.kept else ())
    except BadArchive as fault:
        return "failed" if isinstance(fault, AlteredArchive) else "unusable"
    return "verified" if findings.verified else "failed" if findings.failures else "undecided"


def test_each_export_gets_the_commands_verdict_with_no_request_made(all_cases, address, visit):
    page, requests = visit("about:blank").page, []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    assert misjudged(all_cases, lambda given: page.evaluate(CHECK, given)) == {}
    assert requests == [address]
    assert {name: command_on(case) for name, case in all_cases.items()} == {
        name: case.command for name, case in all_cases.items()
    }


@pytest.mark.long
@pytest.mark.parametrize("engine", [webdriver.webkit, webdriver.firefox])
def test_other_browsers_give_the_same_verdicts(all_cases, address, engine):
    with engine() as window:
        window.open(address)
        window.shows("Choose or drop your export")
        assert misjudged(all_cases, lambda given: window.run(f"return ({CHECK})(arguments[0])", given)) == {}


def give(visitor, label, text, name="file.txt"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    visitor.page.get_by_label(label).set_input_files(file)


def test_a_player_mends_their_slips_and_settles_a_fork_with_the_original(host, new_host, address, visit):
    table = played(host.table())
    kept, forked, original = checkpoint(table), export(fork(table, at=10), "GM"), export(table, "mira")
    player = visit(address, PHONE)
    main, verdict = player.page.locator("main"), player.page.locator(".check-verdict")
    player.press("Check the record")
    expect(verdict).to_contain_text("Choose your export first")
    give(player, "drop your export", forked)
    give(player, "drop your checkpoints", forked)
    expect(main).to_contain_text("It is an export, and not the checkpoints")
    give(player, "drop your checkpoints", kept[:-20])
    expect(main).to_contain_text("on line 1 is cut short")
    give(player, "drop your checkpoints", host.table().get("GM", "/checkpoint"), "wrong.txt")
    give(player, "drop your checkpoints", kept)
    player.press("Remove wrong.txt")
    player.press("Check the record")
    expect(verdict).to_contain_text(PARTED)
    assert serious_faults(player) == []
    give(player, "the original campaign", original)
    expect(verdict).to_contain_text(SOUND)

    # A rewrite on the way to another server shows, though the only checkpoint is from after the move.
    full = export_full(table)
    table.do("mira", "draw")
    give(player, "drop your export", export(imported(table, new_host(), backdated(full)), "mira"))
    expect(verdict).to_have_count(0)
    player.press("Remove file.txt")
    give(player, "drop your checkpoints", checkpoint(table), "later.txt")
    expect(main).to_contain_text("later.txt1 checkpoint")
    player.press("Check the record")
    expect(verdict).to_contain_text(PARTED)
    give(player, "the original campaign", export(table, "mira"))
    expect(verdict).to_contain_text(REWRITTEN)


def test_a_browser_without_ed25519_says_so_and_still_finds_a_rewrite(all_cases, address, visit):
    page = visit(address).page
    page.evaluate(
        """() => {
            const real = crypto.subtle.importKey.bind(crypto.subtle);
            crypto.subtle.importKey = (format, bytes, _, ...rest) => real(format, bytes, "Unknown", ...rest);
        }"""
    )
    for name, level, words in (
        ("honest", "undecided", "cannot check the signature"),
        ("rewritten", "failed", REWRITTEN),
    ):
        found = page.evaluate(CHECK, [all_cases[name].data.decode("latin-1"), all_cases[name].kept])
        assert (found[0], words in found[1]) == (level, True)
