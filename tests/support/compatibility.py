"""Finds the changes between two OpenAPI documents that would break a client of the older one.

A request may become freer, and an answer stricter. An answer may also gain fields, enumeration values
and alternatives of a union (a new event, another game's sheet), which clients are told to pass over.
"""

import re

_AT_MOST = ("maximum", "maxLength", "maxItems", "maxProperties")
_AT_LEAST = ("minimum", "minLength", "minItems", "minProperties")
_EXACT = ("pattern", "format", "uniqueItems")


def breaking_changes(old, new):
    """One line for each change, saying where it is."""
    return list(dict.fromkeys(_Comparison(old, new).changes()))


def _resolved(document, node):
    """A node with its reference followed, and any `allOf` merged."""
    if "$ref" in node:
        target = document
        for step in node["$ref"].split("/")[1:]:
            target = target[step]
        return _resolved(document, target) | {key: value for key, value in node.items() if key != "$ref"}
    if "allOf" in node:
        parts = [_resolved(document, part) for part in node["allOf"]]
        return {
            "type": "object",
            "properties": {name: field for part in parts for name, field in part["properties"].items()},
            "required": [name for part in parts for name in part.get("required", ())],
        }
    return node


def _alternatives(document, schema):
    resolved = _resolved(document, schema)
    members = resolved.get("anyOf") or resolved.get("oneOf")
    if not members:
        return [schema]
    bounds = {key: resolved[key] for key in (*_AT_MOST, *_AT_LEAST, *_EXACT) if key in resolved}
    return [each | bounds for member in members for each in _alternatives(document, member)]


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self._compared = {}

    def changes(self):
        for name in self.old["components"]["schemas"]:
            if name not in self.new["components"]["schemas"]:
                yield f"{name}: the component is gone, and generated clients use its name"
        for path, operations in self.old["paths"].items():
            for method, operation in operations.items():
                where = f"{method.upper()} {path}"
                if later := self.new["paths"].get(path, {}).get(method):
                    yield from self._operation(where, operation, later)
                else:
                    yield f"{where}: the operation is gone"

    def _operation(self, where, old, new):
        for key in ("operationId", "tags"):
            if old.get(key) != new.get(key):
                yield f"{where}: its {key} has changed, and generated clients use it"
        ways = [o.get("security", d.get("security")) or [{}] for o, d in ((old, self.old), (new, self.new))]
        if {} not in ways[1] and any(way not in ways[1] for way in ways[0]):
            yield f"{where}: a way to authenticate is gone"
        yield from self._parameters(where, old.get("parameters", ()), new.get("parameters", ()))
        before, after = old.get("requestBody", {}), new.get("requestBody", {})
        if after.get("required") and not before.get("required"):
            yield f"{where}: a body is now required"
        yield from self._content(f"{where} body", before, after, sent=True)
        for status, response in old["responses"].items():
            if status in new["responses"]:
                before, after = _resolved(self.old, response), _resolved(self.new, new["responses"][status])
                yield from self._content(f"{where} {status}", before, after, sent=False)
            elif status.startswith("2"):
                yield f"{where}: it no longer answers {status}"

    def _parameters(self, where, old, new):
        before, after = ({(p["in"], p["name"]): p for p in parameters} for parameters in (old, new))
        for key, parameter in after.items():
            if parameter.get("required") and not before.get(key, {}).get("required"):
                yield f"{where}: the parameter {key[1]} is now required"
        for key, parameter in before.items():
            if key in after:
                yield from self._schema(f"{where} {key[1]}", parameter["schema"], after[key]["schema"], True)
            else:
                yield f"{where}: the parameter {key[1]} is gone"

    def _content(self, where, old, new, sent):
        for media, content in old.get("content", {}).items():
            if later := new.get("content", {}).get(media):
                yield from self._schema(where, content["schema"], later["schema"], sent)
            else:
                yield f"{where}: {media} is gone"

    def _schema(self, where, old, new, sent):
        """`sent` is true for what a client sends, and false for what it is given."""
        before, after = _alternatives(self.old, old), _alternatives(self.new, new)
        changes = []
        for each in before:
            namesakes = [other for other in after if "$ref" in each and other.get("$ref") == each["$ref"]]
            if sent or self._type(self.old, each) != "null":
                changes += min((self._single(where, each, o, sent) for o in namesakes or after), key=len)
        known = {self._type(self.old, each) for each in before}
        if not sent and None not in known:
            kinds = {self._type(self.new, each) for each in after} - known
            changes += [f"{where}: it may now be {kind or 'anything'}" for kind in sorted(kinds, key=str)]
        return changes

    def _type(self, document, schema):
        return _resolved(document, schema).get("type")

    def _single(self, where, old, new, sent):
        """A component is compared once, and its changes are told under its own name."""
        if old.keys() != {"$ref"} or new != old:
            return list(self._differences(where, old, new, sent))
        key = (old["$ref"], sent)
        if key not in self._compared:
            self._compared[key] = []
            self._compared[key] = list(self._differences(old["$ref"].rpartition("/")[2], old, new, sent))
        return self._compared[key]

    def _differences(self, where, old, new, sent):
        old, new = _resolved(self.old, old), _resolved(self.new, new)
        narrow, wide = (old, new) if sent else (new, old)
        if "type" in wide and narrow.get("type") != wide["type"]:
            yield f"{where}: its type was {old.get('type', 'any')}, and is {new.get('type', 'any')}"
            return
        yield from self._bounds(where, narrow, wide)
        before, after = _values(old), _values(new)
        if before and after:
            yield from (f"{where}: the value {value} is gone" for value in before if value not in after)
        elif _values(wide):
            yield f"{where}: its values are {'now' if sent else 'no longer'} listed"
        if sent and "default" in old and old["default"] != new.get("default"):
            yield f"{where}: its default has changed"
        for name in wide.get("required", ()):
            if name not in narrow.get("required", ()):
                yield f"{where}.{name}: it is {'now required' if sent else 'no longer always there'}"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self._schema(f"{where}.{name}", field, new["properties"][name], sent)
            else:
                yield f"{where}.{name}: the field is gone"
        for key in ("items", "additionalProperties", "propertyNames"):
            inner = [{} if schema.get(key, True) is True else schema[key] for schema in (old, new)]
            if False not in inner and any(inner):
                yield from self._schema(f"{where}[]", *inner, sent)
            elif sent and inner[1] is False and inner[0] is not False:
                yield f"{where}: it no longer takes other fields"

    def _bounds(self, where, narrow, wide):
        """Whatever `narrow` allows, `wide` must."""
        if not re.search(narrow.get("pattern", ""), ""):
            narrow = {"minLength": 1} | narrow
        for key in wide:
            if (
                (key in _AT_MOST and narrow.get(key, float("inf")) > wide[key])
                or (key in _AT_LEAST and narrow.get(key, float("-inf")) < wide[key])
                or (key in _EXACT and narrow.get(key) != wide[key])
            ):
                yield f"{where}: its {key} has changed"
