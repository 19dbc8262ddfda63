"""The OpenAPI document, which follows from the declarations of routes, commands and events."""
