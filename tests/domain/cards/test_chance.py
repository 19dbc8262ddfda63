import random
import re
from collections import Counter
from pathlib import Path

from domain.cards.chance import commitment_to, cut_with, dice_of, order_of, seed_of
from tests.support import specifications
from tests.support.archives import Forgery, export_full, played

SEEDS = [seed_of("00" * 32, "kael", "shuffle", number) for number in range(1, 12_001)]


def chi_squared(counts, outcomes):
    assert len(counts) == outcomes
    expected = counts.total() / outcomes
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_all_24_orders_of_4_cards_are_equally_frequent():
    orders = Counter(tuple(order_of(seed, "", ["AS", "2S", "3S", "4S"])) for seed in SEEDS)
    assert chi_squared(orders, 24) < 49.7  # p = 0.001


def test_a_die_that_does_not_divide_256_is_fair():
    assert chi_squared(Counter(dice_of(seed, [100])[0] for seed in SEEDS), 100) < 148.2  # p = 0.001


def test_the_order_in_which_cards_are_listed_changes_nothing():
    cards = [f"card-{number}" for number in range(30)]
    assert order_of(SEEDS[0], "", cards) == order_of(SEEDS[0], "", reversed(cards))


def test_a_second_implementation_agrees():
    generator = random.Random(1)
    for seed in SEEDS[:200]:
        cards = [f"carte-é-{number}" for number in range(generator.randint(1, 60))]
        sides = generator.choices([2, 4, 6, 20, 100], k=40)
        cut = cut_with(cut_with("", "a heron"), "ein Käfer")
        mixed = specifications.cut(["a heron", "ein Käfer"])
        assert order_of(seed, cut, cards) == specifications.shuffle(bytes.fromhex(seed), mixed, cards)
        assert dice_of(seed, sides) == specifications.dice(bytes.fromhex(seed), sides)


def test_the_second_implementation_recomputes_a_real_shuffle_from_an_export(new_table):
    archive = Forgery(export_full(played(new_table())))
    secret = bytes.fromhex(archive.find("SecretRenewed")["sealed"][0]["content"]["data"]["secret"])
    seed = specifications.seed(secret, "kael", "shuffle", 1)
    commitment = archive.find("SeedsCommitted")["public"]["data"]["commitments"][0]
    assert commitment == {"owner": "kael", "kind": "shuffle", "digest": specifications.sha256(seed).hex()}
    order = specifications.shuffle(seed, specifications.cut(["a heron"]), [f"{n}C" for n in range(2, 10)])
    assert [card["id"] for card in archive.find("CardsDrawn")["sealed"][0]["content"]["cards"]] == order[:2]


def test_the_worked_example_in_the_docs_is_right():
    page = (Path(__file__).parents[3] / "docs/proof.md").read_text(encoding="utf-8")
    example = dict(re.findall(r"^\| (.+?) \| `(.+)` \|$", page.partition("### A worked example")[2], re.M))
    seed, cut = SEEDS[0], cut_with("", "a heron")
    assert example == {
        "Seed of `kael/shuffle/1`": seed,
        "Its commitment": commitment_to(seed),
        "The cut `a heron`": cut,
        "`AS 2S 3S 4S 5S`, uncut": " ".join(order_of(seed, "", ["AS", "2S", "3S", "4S", "5S"])),
        "The same, with that cut": " ".join(order_of(seed, cut, ["AS", "2S", "3S", "4S", "5S"])),
        "d20, d6 and d6 from `kael/roll/1`": " ".join(
            map(str, dice_of(seed_of("00" * 32, "kael", "roll", 1), [20, 6, 6]))
        ),
    }
