"""The Flask application."""

from flask import Flask

from api.http.config import IN_PROCESS, HttpConfig
from api.http.conventions import apply_conventions
from api.http.openapi.serving import serve_description
from api.http.problems import answer_errors_as_problems
from api.http.rate_limits import RateLimiter
from api.http.routes import (
    campaigns,
    commands,
    decks,
    disputes,
    games,
    history,
    journal,
    keys,
    members,
    operations,
    preparation,
    previews,
    proof,
    sessions,
    stream,
    transfers,
    web,
    webhooks,
)
from api.http.streams import Streams
from api.http.turns import Turns
from api.http.webhook_trials import Trials
from api.service import Service
from domain.listing import modules_in, require_listed

# In the order in which the OpenAPI document has them.
ROUTES = {
    module.__name__: module.routes
    for module in (
        *(campaigns, commands, previews, transfers, decks, disputes, games, operations, history),
        *(journal, members, keys, preparation, proof, sessions, stream, webhooks, web),
    )
}


def create_app(service: Service, config: HttpConfig = IN_PROCESS) -> Flask:
    require_listed({*modules_in("api.http.routes")} - ROUTES.keys(), f"ROUTES in {__name__}")
    app = Flask(__name__, static_folder=None)
    app.extensions["config"] = config
    app.extensions["streams"] = Streams(service, config)
    app.extensions["webhook_trials"] = Trials(service)
    app.url_map.merge_slashes = False
    answer_errors_as_problems(app, RateLimiter(config.auth_failure_limit))
    apply_conventions(app, config)
    requests, turns = RateLimiter(config.rate_limit), Turns()
    for module, routes in ROUTES.items():
        app.register_blueprint(routes.blueprint(module.rpartition(".")[2], service, requests, turns))
    serve_description(app, service, ROUTES.values())
    operations.count_traffic(app, service)
    return app
