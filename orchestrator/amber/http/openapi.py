"""The OpenAPI description, made from the database's own catalog of operations."""

from importlib.metadata import version

from amber.client.base import Json
from amber.http import wire

EMBED_REQUEST: Json = {
    "type": "object",
    "additionalProperties": False,
    "required": ["texts", "kind"],
    "properties": {
        "texts": {"type": "array", "maxItems": 1000, "items": {"type": "string"}},
        "kind": {"type": "string", "enum": ["query", "document"]},
        "model": {"type": "string", "description": "The id of the model that the client will sign the vectors as."},
    },
}
_REFUSAL: Json = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {
                "code": {"type": "string"},
                "message": {"type": "string"},
                "hint": {"type": ["string", "null"]},
            },
        }
    },
}
_TENANT = [{"name": "tenant", "in": "path", "required": True, "schema": {"type": "string"}}]
_ABOUT = (
    "Each /v1 request carries an envelope, signed by an enrolled identity, that binds the method, the path and the "
    "body. What a user wrote travels in attachments, which the body names by digest. See docs/formats.md."
)


def document(operations: list[Json]) -> Json:
    embed = _endpoint(
        "embed", "For each text, its passages' vectors: big-endian half floats, in base64.", EMBED_REQUEST
    )
    metrics = _endpoint("metrics", "The figures of amber status, for Prometheus.")
    metrics["responses"]["200"]["content"] = {"text/plain": {"schema": {"type": "string"}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Amber", "version": version("amber-memory"), "description": _ABOUT},
        "paths": {
            **{f"/v1/{operation['name']}": {"post": _relayed(operation)} for operation in operations},
            "/tenants/{tenant}": {"parameters": _TENANT, "get": _endpoint("describe", "The brain's id and the model.")},
            "/tenants/{tenant}/embed": {"parameters": _TENANT, "post": embed},
            "/healthz": {"get": _endpoint("healthz", "Whether the database answers.")},
            "/metrics": {"get": metrics},
        },
        "components": {"schemas": {"Refusal": _REFUSAL}},
    }


def _relayed(operation: Json) -> Json:
    parts = {**wire.SCHEMA["properties"]}
    body, private = (_fields(operation, private) for private in (False, True))
    if private["properties"]:
        body["properties"]["private"] = {"type": "string", "description": "The digest of the first attachment."}
        about = "The first is 16 bytes of salt, then a JSON object with the fields in x-private-fields."
        parts["attachments"] = {**parts["attachments"], "description": about, "x-private-fields": private}
    parts["body"] = {**parts["body"], "contentMediaType": "application/json", "contentSchema": body}
    endpoint = _endpoint(f"v1.{operation['name']}", operation["summary"], {**wire.SCHEMA, "properties": parts})
    return endpoint | {"tags": [operation["capability"]], "x-writes": operation["writes"]}


def _fields(operation: Json, private: bool) -> Json:
    fields = {
        name: {keyword: value for keyword, value in field.items() if keyword != "private"}
        for name, field in operation["fields"].items()
        if field.get("private", False) == private
    }
    required = [name for name in operation["required"] if name in fields]
    return {"type": "object", "additionalProperties": False, "required": required, "properties": fields}


def _endpoint(name: str, summary: str, request: Json | None = None) -> Json:
    responses = {
        "200": {"description": "The answer.", **_json({"type": "object"})},
        "default": {"description": "A refusal.", **_json({"$ref": "#/components/schemas/Refusal"})},
    }
    body = {} if request is None else {"requestBody": {"required": True, **_json(request)}}
    return {"operationId": name, "summary": summary, **body, "responses": responses}


def _json(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}
