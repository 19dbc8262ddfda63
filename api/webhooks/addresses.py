"""Receivers' URLs. The host and port that are checked are the very ones that are called."""

import re
from typing import NamedTuple

# Narrower than a URL: there is no user, fragment, space or other character that parsers disagree about.
_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9._-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<target>[/?][!\"$-~]*)?",
    re.ASCII | re.IGNORECASE,
)
_USUAL_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    scheme: str
    host: str
    port: int
    # The path and the query, which may be a secret.
    target: str

    @property
    def origin(self) -> str:
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.host}{port}"


def address_of(url: str) -> Address:
    """Raises `ValueError`, which does not quote the URL."""
    found = _URL.fullmatch(url)
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise ValueError("Must be an http or https URL in ASCII, with no user name, space or # in it.")
    scheme, target = found["scheme"].lower(), found["target"] or ""
    port = int(found["port"] or _USUAL_PORTS[scheme])
    return Address(scheme, found["host"].lower(), port, "/" + target.removeprefix("/"))


def origins_in(setting: str) -> list[str]:
    """Those of a list with commas between."""
    origins = []
    for item in setting.replace(",", " ").split():
        if not _URL.fullmatch(item) or (address := address_of(item)).target != "/":
            raise ValueError("List origins with no path or wildcard, such as https://discord.com.")
        origins.append(address.origin)
    return origins
