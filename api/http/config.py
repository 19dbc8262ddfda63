"""What the host may set about HTTP. Each field is the variable `CARDLEDGER_` and its name in capitals."""

import os
import re
from typing import Annotated

from msgspec import Struct

from api.schemas import parse
from api.webhooks.addresses import origins_in
from domain.fields import Count, shape
from domain.refusals import Invalid

_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/\s*?#@]+")


class HttpConfig(Struct, frozen=True, rename=lambda name: f"CARDLEDGER_{name.upper()}"):
    """Rates are a minute's, and 0 lifts one. Each worker process counts rates and streams for itself."""

    cors_origins: str = ""
    webhook_origins: str = ""
    rate_limit: Count = 6_000
    auth_failure_limit: Count = 120
    max_streams: Annotated[int, shape(minimum=0, maximum=10_000)] = 1_000
    keep_alive_seconds: Annotated[int, shape(minimum=1, maximum=3_600)] = 15
    trusted_proxies: Annotated[int, shape(minimum=0, maximum=10)] = 0
    request_log: bool = True
    database_timeout_seconds: Annotated[int, shape(minimum=1, maximum=3_600)] = 5

    @classmethod
    def from_environment(cls) -> "HttpConfig":
        given = {name: os.environ[name] for name in cls.__struct_encode_fields__ if os.environ.get(name)}
        try:
            config = parse(given, cls, from_text=True)
        except Invalid as invalid:
            raise Invalid({name[1:]: fault for name, fault in invalid.errors.items()}) from None
        for origin in config.origins:
            if not _ORIGIN.fullmatch(origin):
                fault = f"{origin} is not an origin, such as https://app.example or http://localhost:5173."
                raise Invalid({"CARDLEDGER_CORS_ORIGINS": fault})
        try:
            origins_in(config.webhook_origins)
        except ValueError as error:
            raise Invalid({"CARDLEDGER_WEBHOOK_ORIGINS": str(error)}) from None
        return config

    @property
    def receivers(self) -> list[str]:
        """The origins that webhooks may call."""
        return origins_in(self.webhook_origins)

    @property
    def origins(self) -> list[str]:
        return [origin.rstrip("/") for origin in self.cors_origins.lower().replace(",", " ").split()]


# For an application that its own process calls, as when it plays the demo.
IN_PROCESS = HttpConfig(rate_limit=0, auth_failure_limit=0)
