"""The OpenAPI document, and Swagger UI to read it with."""

from collections.abc import Collection
from functools import cache
from importlib.resources import files

import msgspec
from flask import Flask, Response, send_from_directory

from api.http.openapi.document import openapi_document
from api.http.openapi.examples import Examples
from api.http.routing import Routes
from api.service import Service

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Cardledger API</title>
<link rel="service-desc" href="openapi.json">
<link rel="icon" href="docs/favicon-32x32.png">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="api"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"""
# Swagger UI would freeze expanding every type of event within each operation, so it gets them apart.
_START = """(async () => {
  const spec = await (await fetch(document.querySelector("link[rel=service-desc]").href)).json();
  const { schemas } = spec.components;
  const data = { type: "object", description: "See the schema named after its type, as in CardBurnedEvent." };
  const properties = { type: { type: "string" }, data, ...schemas.EventBase.properties };
  schemas.Event = { ...schemas.EventBase, properties };
  SwaggerUIBundle({
    spec, dom_id: "#api", validatorUrl: null, deepLinking: true, filter: true,
    docExpansion: "none", defaultModelsExpandDepth: 0,
  });
})();
"""
# A token is typed into this page, so it loads from and sends to this server alone.
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


def serve_description(app: Flask, service: Service, declared: Collection[Routes]) -> None:
    @cache
    def encoded() -> bytes:
        games = list(service.games.values())
        return msgspec.json.encode(openapi_document(declared, games, Examples.recorded()))

    @app.get("/openapi.json")
    def get_openapi() -> Response:
        return Response(encoded(), content_type="application/json")

    @app.get("/docs")
    def get_docs() -> Response:
        return Response(_PAGE, headers={"Content-Security-Policy": _POLICY})

    @app.get("/docs/<name>")
    def get_docs_file(name: str) -> Response:
        if name == "start.js":
            return Response(_START, mimetype="text/javascript")
        return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)
