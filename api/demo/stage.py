"""One campaign, played through the API by members who are called by name."""

from dataclasses import dataclass
from typing import Any

from werkzeug.test import Client

Json = dict[str, Any]


class Refused(Exception):
    def __init__(self, problem: Json) -> None:
        super().__init__(
            f"{problem['status']} {problem['code']} {problem.get('rule', '')}: {problem['detail']}"
        )
        self.problem = problem
        self.status: int = problem["status"]
        self.code: str = problem["code"]
        self.rule: str | None = problem.get("rule")


@dataclass(frozen=True)
class Outcome:
    """The answer to a command."""

    position: int
    events: list[Json]
    checkpoint: str | None = None

    @property
    def types(self) -> list[str]:
        return [event["type"] for event in self.events]

    @property
    def text(self) -> str:
        return " ".join(event["text"] for event in self.events)

    def event(self, type: str) -> Json:
        """The first event of a type."""
        return self.events[self.types.index(type)]


class Stage:
    """Its GM is called `GM`."""

    def __init__(
        self, client: Client, host_token: str, game: str, name: str, dealing: str = "server", **settings: Any
    ) -> None:
        self.client = client
        self.game = game
        self.tokens = {"host": host_token}
        body = {"name": name, "game": game, "dealing": dealing, "settings": settings}
        created = self.request("host", "POST", "/v1/campaigns", json=body)
        self.id: str = created["id"]
        self.path = f"/v1/campaigns/{self.id}"
        self.tokens["GM"] = created["token"]
        self.members: dict[str, str] = {"GM": created["member"]}
        self._commands = [c["name"] for c in self.request("host", "GET", f"/v1/games/{game}")["commands"]]

    def request(self, member: str, method: str, path: str, **options: Any) -> Any:
        """The answer's JSON, or else its text."""
        headers = {"Authorization": f"Bearer {self.tokens[member]}"} | options.pop("headers", {})
        response = self.client.open(path, method=method, headers=headers, **options)
        if response.status_code >= 400:
            raise Refused(response.json or {})
        return response.json if response.is_json else response.text

    def get(self, member: str, path: str = "", /, **query: Any) -> Any:
        return self.request(member, "GET", self.path + path, query_string=query)

    def join(self, name: str, role: str = "player") -> str:
        added = self.request("GM", "POST", f"{self.path}/members", json={"name": name, "role": role})
        self.tokens[name], self.members[name] = added["token"], added["id"]
        return self.members[name]

    def send(self, member: str, command: str, /, **body: Any) -> Outcome:
        """Send a command, whose name may lack the game's prefix."""
        name = command if command in self._commands else f"{self.game}.{command}"
        return Outcome(**self.request(member, "POST", f"{self.path}/commands/{name}", json=body))

    def approve(self, asked: Outcome) -> None:
        self.send("GM", "approve", request=asked.event("RequestMade")["data"]["request"])

    def actions(self, member: str) -> list[Json]:
        return list(self.get(member, "/actions")["actions"])

    def player_of(self, character: str) -> str:
        player = self.get("GM")["characters"].get(character, {}).get("player")
        return next((name for name, member in self.members.items() if member == player), "GM")

    def cards(self, character: str, pile: str = "hand") -> list[Json]:
        """A pile, as the character's player sees it."""
        return list(self.get(self.player_of(character))["characters"][character]["piles"][pile]["cards"])

    def sheet(self, character: str) -> Json:
        return dict(self.get("GM")["characters"][character]["sheet"])

    @property
    def board(self) -> Json:
        return dict(self.get("GM")["table"])

    @property
    def head(self) -> int:
        return int(self.get("GM")["head"])
