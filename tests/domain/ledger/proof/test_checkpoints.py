import hashlib
from base64 import b64decode

import pytest

from domain.ledger.followers.tree import Frontier
from domain.ledger.proof.checkpoints import PublicKey, Signer, checkpoints_in
from domain.refusals import Refusal
from tests.support import specifications
from tests.support.archives import Forgery, export, played

# Certificate Transparency's reference tree, as github.com/transparency-dev/merkle publishes it.
LEAVES = ["", "00", "10", "2021", "3031", "40414243", "5051525354555657", "606162636465666768696a6b6c6d6e6f"]
ROOTS = """
6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d
fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125
aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77
d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7
4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4
76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef
ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c
5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328
"""
SIGNER = Signer(bytes(32))
NOTE = SIGNER.checkpoint("0123456789abcdef", 57, bytes(range(32)))


def test_the_tree_has_the_published_roots():
    tree = Frontier()
    assert tree.root() == hashlib.sha256().digest()
    for leaf, root in zip(LEAVES, ROOTS.split(), strict=True):
        tree.add(bytes.fromhex(leaf))
        assert tree.root().hex() == root


def test_a_note_is_signed_as_in_the_example_of_the_reference_implementation():  # golang.org/x/mod/sumdb/note
    signer = Signer(b64decode("AYEKFALVFGyNhPJEMzD1QIDr+Y7hfZx09iUvxdXHKDFz")[1:], "PeterNeumann")
    text = "If you think cryptography is the answer to your problem,\n"
    text += "then you don't know what your problem is.\n"
    signature = "x08go/ZJkuBS9UG/SffcvIAQxVBtiFupLLr8pAcElZInNIuGUgYN1FFYC2pZSNXgKvqfqdngotpRZb6KE6RyyBwJnAM="
    assert signer.sign(text) == f"{text}\n— PeterNeumann {signature}\n"
    assert signer.public == PublicKey.parse(
        "PeterNeumann+c74f20a3+ARpc2QcUPDhMQegwxbzhKqiBfsVkmqq/LDE4izWy10TW"
    )


@pytest.mark.parametrize("key", ["", "cardledger", str(SIGNER.public)[:-1], "x" + str(SIGNER.public)])
def test_a_mistyped_key_is_refused(key):
    with pytest.raises(Refusal, match="not a whole public key"):
        PublicKey.parse(key)


@pytest.mark.parametrize(
    "pasted",
    [
        NOTE,
        NOTE.replace("\n", "\r\n"),
        NOTE.replace("\n\n", "\n").strip(),
        NOTE.replace("\n", " ").replace("—", "--"),
        NOTE.replace("\n", "\n> "),
        NOTE.replace("\n", "\\n"),
        f"[21:04] Ana: keep this\n```\n{NOTE}```\n[21:05] Bo: thanks - will do",
    ],
)
def test_a_checkpoint_survives_a_group_chat(pasted):
    (checkpoint,) = checkpoints_in(pasted)
    assert checkpoint.note == NOTE
    assert checkpoint.is_signed_by(SIGNER.public)
    assert not checkpoint.is_signed_by(Signer(bytes(31) + b"\1").public)


def test_a_damaged_checkpoint_among_others_is_not_passed_over():
    with pytest.raises(Refusal, match="line 6 is cut short"):
        checkpoints_in(NOTE + NOTE[:-20] + "\n" + NOTE)


def test_ending_a_session_gives_a_short_checkpoint_of_the_whole_log(new_host, address):
    table = played(new_host(address).table())
    ended = table.gm("end-session")
    table.gm("start-session")
    (checkpoint,) = checkpoints_in(ended.checkpoint)
    hashes = [specifications.leaf_hash(event) for event in Forgery(export(table, "mira")).events]
    assert (checkpoint.origin, checkpoint.size) == (f"cardledger/{table.id}", ended.position)
    assert checkpoint.root == specifications.tree_hash(hashes[: ended.position])
    assert checkpoint.is_signed_by(PublicKey.parse(table.host.client.get("/v1/key").json["key"]))
    assert len(ended.checkpoint) < 200
    assert table.get("kael", "/checkpoint", at=ended.position) == ended.checkpoint
    with table.refusing(status=404):
        table.get("kael", "/checkpoint", at=table.head + 1)


def test_a_checkpoint_of_a_long_log_hashes_only_its_tail(new_table, monkeypatch):
    table = new_table()
    for number in range(520):
        table.gm("note", text=str(number))
    hashes = [specifications.leaf_hash(event) for event in Forgery(export(table, "GM")).events]
    added, add = [], Frontier.add
    monkeypatch.setattr(Frontier, "add", lambda tree, leaf: (added.append(leaf), add(tree, leaf)))
    (checkpoint,) = checkpoints_in(table.get("GM", "/checkpoint"))
    assert checkpoint.root == specifications.tree_hash(hashes)
    assert len(added) == len(hashes) - 500


def test_servers_share_a_key_by_their_database_or_by_being_given_one(new_host, monkeypatch):
    def key(host):
        return host.client.get("/v1/key").json["key"]

    first, elsewhere = new_host(), new_host()
    assert key(first) == key(new_host(first.address)) != key(elsewhere)
    monkeypatch.setenv("CARDLEDGER_SIGNING_KEY", "00" * 32)
    assert key(first) == key(elsewhere) == str(SIGNER.public)
