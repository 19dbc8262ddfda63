"""The Flask application."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask

from api.http import routes
from api.http.config import IN_PROCESS, HttpConfig
from api.http.conventions import apply_conventions
from api.http.problems import answer_errors_as_problems
from api.http.routing import Routes
from api.http.streams import Streams
from api.http.throttle import Allowance
from api.service import Service


def declared_routes() -> dict[str, Routes]:
    names = [module.name for module in iter_modules(routes.__path__)]
    return {name: import_module(f"{routes.__name__}.{name}").routes for name in names}


def create_app(service: Service, config: HttpConfig = IN_PROCESS) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["config"] = config
    app.extensions["streams"] = Streams(service, config)
    app.url_map.merge_slashes = False
    answer_errors_as_problems(app, Allowance(config.auth_failure_limit))
    apply_conventions(app, config)
    requests = Allowance(config.rate_limit)
    app.extensions["routes"] = declared_routes()
    for name, declared in app.extensions["routes"].items():
        app.register_blueprint(declared.blueprint(name, service, requests))
        for install in declared.installers:
            install(app, service)
    return app
