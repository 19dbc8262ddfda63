"""Which shuffles the host cannot have chosen, because whoever checks the log had cut them.

The log cannot tell that by itself. The GM is handed every token, so a cut in anyone's name may be the
host's, and a host who knows the seed can try cuts until one suits them.
"""

from collections import Counter
from collections.abc import Iterable

from domain.ledger.proof.findings import Findings


class OwnCuts:
    """`words` are those of the cuts that whoever checks knows to have made."""

    def __init__(self, words: Iterable[str]) -> None:
        self._times_cut = dict.fromkeys(words, 0)
        self._shuffles = Counter[str]()
        # By owner, the own words that wait for a shuffle, if they came after the commitment to its seed.
        self._waiting: dict[str, str] = {}
        self._cut_by_others: set[str] = set()

    def cut(self, owner: str, words: str) -> None:
        if words in self._times_cut:
            self._times_cut[words] += 1
            self._waiting[owner] = words
        else:
            # Even an earlier cut spoils it: the host sees the words before it appends them.
            self._cut_by_others.add(owner)

    def committed(self, owner: str) -> None:
        """The server has picked a seed for the owner's next shuffle, knowing the cuts so far."""
        self._waiting.pop(owner, None)

    def take(self, owner: str) -> str | None:
        """A seed takes the cuts that wait. Returns the own words that bind it, if any do."""
        words, spoiled = self._waiting.pop(owner, None), owner in self._cut_by_others
        self._cut_by_others.discard(owner)
        return None if spoiled else words

    def count(self, words: str) -> None:
        """A shuffle or a pick was bound by these words."""
        self._shuffles[words] += 1

    def report(self, findings: Findings) -> None:
        """Words that occur twice count for nothing, since the host may have copied them."""
        times = self._times_cut
        findings.cut = sum(count for words, count in self._shuffles.items() if times[words] == 1)
        findings.cuts_given = len(times)
        findings.cuts_absent = [words for words in times if not times[words]]
        findings.cuts_repeated = [words for words in times if times[words] > 1]
