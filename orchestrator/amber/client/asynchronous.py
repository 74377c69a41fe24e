"""The same client for asyncio. Each call runs in a thread, since embedding would otherwise block the loop."""

from collections.abc import Callable, Coroutine, Generator
from functools import partial
from typing import Any, Self

from amber.client import Memory, connect
from amber.client.guard import Tool
from amber.home import Location


async def _in_thread(function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
    import asyncio

    return await asyncio.to_thread(function, *arguments, **named)


class AsyncMemory:
    """Every method of `Memory`, awaitable. Open it with `await` or `async with`."""

    def __init__(self, opener: Callable[[], Memory]):
        self._opener = opener
        self._memory: Memory | None = None

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        self._memory = self._memory or await _in_thread(self._opener)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def guard(self, tool: Tool) -> Tool:
        """As `Memory.guard`. It is a decorator, so it is not awaited; open the memory first."""
        if self._memory is None:
            raise RuntimeError("open the memory, with await or async with, before guarding a tool")
        return self._memory.guard(tool)

    def __getattr__(self, name: str) -> Callable[..., Coroutine[Any, Any, Any]]:
        if name.startswith("_") or not callable(getattr(Memory, name, None)):
            raise AttributeError(name)

        async def method(*arguments: Any, **named: Any) -> Any:
            await self
            return await _in_thread(getattr(self._memory, name), *arguments, **named)

        return method


def connect_async(
    home: Location = None, tenant: str = "default", agent: str = "default", **options: Any
) -> AsyncMemory:
    """As `connect`."""
    return AsyncMemory(partial(connect, home, tenant, agent, **options))
