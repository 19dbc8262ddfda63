"""Rate limits: on each token's requests, and on each address's failures to authenticate."""

import ipaddress
import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock

_MINUTE = 60.0
_REMEMBERED = 50_000


class RateLimiter:
    """So many a minute for each key, which may all be used at once. 0 is no limit."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute = per_minute
        self._clock = clock
        # When each key will have its whole allowance again.
        self._whole_at: OrderedDict[Hashable, float] = OrderedDict()
        self._lock = Lock()

    def spend(self, key: Hashable) -> int:
        """Use one and return 0, or else return the seconds until there is one."""
        if not self.per_minute:
            return 0
        with self._lock:
            now = self._clock()
            owed = max(self._whole_at.get(key, now) - now, 0) + _MINUTE / self.per_minute
            if (wait := round(owed - _MINUTE, 6)) > 0:
                return math.ceil(wait)
            self._whole_at[key] = now + owed
            self._whole_at.move_to_end(key)
            if len(self._whole_at) > _REMEMBERED:
                self._whole_at.popitem(last=False)
            return 0


def network_of(address: str | None) -> Hashable:
    """What counts as one sender. An IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.ip_address(address or "")
    except ValueError:
        return None
    if isinstance(parsed, ipaddress.IPv6Address):
        return parsed.ipv4_mapped or parsed.packed[:8]
    return parsed
