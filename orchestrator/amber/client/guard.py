"""Wraps a tool so that everything going in and coming out passes a check."""

import dataclasses
import functools
import inspect
import re
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from amber.errors import AmberError

Tool = TypeVar("Tool", bound=Callable[..., Any])
Check = Callable[[object], None]


def text_of(value: object) -> str:
    """The text in a value, a line for each string in it. What the database cannot take becomes a space."""
    return re.sub("[\0\ud800-\udfff]", " ", "\n".join(_strings(value, {})))


def _strings(value: object, met: dict[int, object]) -> Iterator[str]:
    if isinstance(value, bytes | bytearray):
        yield value.decode(errors="replace")
    elif (parts := _parts(value)) is None:
        yield str(value)
    elif id(value) not in met:
        met[id(value)] = value
        for part in parts:
            yield from _strings(part, met)


def _parts(value: Any) -> Collection[object] | None:
    if isinstance(value, Mapping):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset):
        return value
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    if hasattr(type(value), "model_dump"):
        return [value.model_dump()]
    return None


def guarded(
    tool: Tool, check_input: Callable[[object, str], None], check_output: Callable[[object, str], None]
) -> Tool:
    name = re.sub(r"[^A-Za-z0-9_.:/-]", "_", getattr(tool, "__name__", type(tool).__name__))[:100]

    def check(value: object) -> None:
        check_output(value, name)

    @functools.wraps(tool)
    def call(*arguments: Any, **named: Any) -> Any:
        check_input((arguments, named), name)
        with _errors_checked(check):
            result = tool(*arguments, **named)
        return _checked(result, check)

    @functools.wraps(tool)
    async def call_async(*arguments: Any, **named: Any) -> Any:
        await _off_the_loop(check_input, (arguments, named), name)
        return await _awaited(tool(*arguments, **named), check)

    return cast(Tool, call_async if inspect.iscoroutinefunction(tool) else call)


def _checked(result: Any, check: Check) -> Any:
    """What is still to come is checked as it comes."""
    if inspect.isawaitable(result):
        return _awaited(result, check)
    if isinstance(result, AsyncIterator):
        return _each_async(result, check)
    if isinstance(result, Iterator):
        return _each(result, check)
    check(result)
    return result


@contextmanager
def _errors_checked(check: Check) -> Iterator[None]:
    """An error's message also goes back to the model."""
    try:
        yield
    except Exception as error:
        if not (isinstance(error, AmberError) and error.code == "canary_found"):
            try:
                check(str(error))
            except AmberError as refusal:
                raise refusal from None
        raise


def _each(items: Iterator[Any], check: Check) -> Iterator[Any]:
    with _errors_checked(check):
        for item in items:
            check(item)
            yield item


async def _each_async(items: AsyncIterator[Any], check: Check) -> AsyncIterator[Any]:
    with _errors_checked(check):
        async for item in items:
            await _off_the_loop(check, item)
            yield item


async def _awaited(pending: Any, check: Check) -> Any:
    with _errors_checked(check):
        result = await pending
    return await _off_the_loop(_checked, result, check)


async def _off_the_loop(function: Callable[..., Any], *arguments: Any) -> Any:
    import asyncio

    return await asyncio.to_thread(function, *arguments)
