"""A tool is a function: its signature is the schema, and its docstring the description."""

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from mcp import types
from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from amber.client import Memory
from amber.errors import InvalidInput

Function = TypeVar("Function", bound=Callable[..., types.CallToolResult])


@dataclass(frozen=True)
class Context:
    memory: Memory
    space: str


class _Terse(GenerateJsonSchema):
    """Every word of a schema is paid for in each conversation. An optional argument is simply left out."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        described = super().default_schema(schema)
        return {key: value for key, value in described.items() if key != "default" or value not in (None, [], False)}


@dataclass(frozen=True)
class Tool:
    function: Callable[..., types.CallToolResult]
    arguments: type[BaseModel]
    writes: bool
    reaches_out: bool

    def describe(self) -> types.Tool:
        schema = self.arguments.model_json_schema(schema_generator=_Terse)
        del schema["title"]
        return types.Tool(
            name=self.function.__name__,
            description=" ".join((self.function.__doc__ or "").split()),
            input_schema=schema,
            annotations=types.ToolAnnotations(
                read_only_hint=not self.writes, destructive_hint=False, open_world_hint=self.reaches_out
            ),
        )

    def check(self, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            return dict(self.arguments.model_validate({k: v for k, v in arguments.items() if v is not None}))
        except ValidationError as invalid:
            errors = invalid.errors()
            error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
            name, hint = str(error["loc"][0])[:80], f"The arguments are: {', '.join(self.arguments.model_fields)}."
            if error["type"] == "extra_forbidden":
                raise InvalidInput("unknown_field", f"there is no such field: {name}", hint) from None
            raise InvalidInput("invalid_argument", f"an argument is not valid: {name}: {error['msg']}", hint) from None


TOOLS: dict[str, Tool] = {}


def tool(*, writes: bool = False, reaches_out: bool = False) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        _, *parameters = inspect.signature(function).parameters.values()
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default) for each in parameters
        }
        arguments = create_model(function.__name__, __config__=ConfigDict(extra="forbid"), **fields)
        TOOLS[function.__name__] = Tool(function, arguments, writes, reaches_out)
        return function

    return register


def as_object(value: str | dict[str, Any], name: str) -> dict[str, Any]:
    """Models often send an object as a string of JSON."""
    try:
        parsed = json.loads(value, strict=False) if isinstance(value, str) else value
    except (ValueError, RecursionError) as error:
        raise InvalidInput("bad_json", f"the JSON cannot be read: {name}: {error}", "Send one JSON object.") from None
    if not isinstance(parsed, dict):
        raise InvalidInput("bad_json", f"the JSON cannot be read: {name} is not an object", "Send one JSON object.")
    return parsed
