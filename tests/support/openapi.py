"""Checks values against the OpenAPI document."""

import copy

import jsonschema_rs

JSON = "application/json"


class Description:
    """Stricter than the document, in that a field which it does not name is a fault."""

    def __init__(self, document):
        self.document = document
        self.operations = {
            operation["operationId"]: operation
            for path in document["paths"].values()
            for operation in path.values()
        }
        self.schemas = copy.deepcopy(document["components"]["schemas"])
        for name, schema in self.schemas.items():
            if "allOf" in schema or ("properties" in schema and name != "EventBase"):
                schema["unevaluatedProperties"] = False
        self._validators = {}

    def faults(self, schema, value):
        if (key := repr(schema)) not in self._validators:
            whole = schema | {"components": {"schemas": self.schemas}}
            self._validators[key] = jsonschema_rs.Draft202012Validator(whole, validate_formats=True)
        return [f"{e.instance_path}: {e.message[:400]}" for e in self._validators[key].iter_errors(value)]

    def request_schema(self, operation):
        return self.operations[operation]["requestBody"]["content"][JSON]["schema"]

    def response_schema(self, operation):
        responses = self.operations[operation]["responses"]
        return responses[min(responses)]["content"][JSON]["schema"]

    def takes(self, operation, body):
        return operation in self.operations and not self.faults(self.request_schema(operation), body)

    def gives(self, operation, body):
        return operation in self.operations and not self.faults(self.response_schema(operation), body)

    def fits(self, component, value):
        return component in self.schemas and not self.faults(named(component), value)


def named(component):
    return {"$ref": f"#/components/schemas/{component}"}
