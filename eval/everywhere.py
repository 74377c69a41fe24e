"""The everyday operations through every interface, in a small space and in one ten times its size, and odd inputs."""

import asyncio
import json
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click

import amber
from amber.graph.parser import parse
from amber.postgres import connected
from eval import datasets
from eval.harness import Figure, format_number, report, run_amber, scratch_home, stopwatch, time_each
from eval.interfaces import serving, stdio_client

QUESTION = "What did Caroline say about the adoption agency?"
WALK = 'START a = events(entity: "Caroline") MATCH (a)-[s:SHARES]-(b) RETURN b, s.via ORDER BY s.weight DESC LIMIT 10'
Json = dict[str, Any]


@dataclass(frozen=True)
class Operation:
    """One operation as each interface asks for it. HTTP uses the Python method; None means that it is not offered."""

    method: Callable[[amber.Memory], object]
    sql: tuple[str, Json]
    shell: list[str]
    tool: tuple[str, Json] | None = None


def operations(space: str, id: str) -> dict[str, Operation]:
    """Made anew for each call, so that every save is a new memory."""
    text, within, spaces = f"Caroline signed form {uuid.uuid4()} today.", ["--space", space], {"spaces": [space]}
    return {
        "save": Operation(
            lambda m: m.save(text, space), ("save", {"items": [{"text": text, "space": space}]}),
            ["save", text, *within], ("save_memory", {"content": text})),
        "recall": Operation(
            lambda m: m.recall(QUESTION, space=space), ("recall", {"query": QUESTION, **spaces}),
            ["recall", QUESTION, *within], ("search_memory", {"sentence": QUESTION})),
        "get": Operation(
            lambda m: m.get(id), ("get", {"memory": id}), ["get", id], ("get_memory_content", {"event_id": id})),
        "history": Operation(lambda m: m.history(id), ("history", {"memory": id}), ["history", id]),
        "list": Operation(lambda m: m.list(space), ("list", {"space": space}), ["list", *within]),
        "timeline": Operation(
            lambda m: m.timeline("Caroline", space=space), ("timeline", {"entity": "Caroline", **spaces}),
            ["graph", "timeline", "Caroline", *within], ("list_memory_timeline", {"entity": "Caroline"})),
        "connections": Operation(
            lambda m: m.connections(QUESTION, space=space), ("connections", {"sentence": QUESTION, **spaces}),
            ["graph", "connections", QUESTION, *within], ("find_memory_connections", {"sentence": QUESTION})),
        "graph query": Operation(
            lambda m: m.query_graph(WALK, space=space), ("query_graph", {"plan": parse(WALK), **spaces}),
            ["graph", "query", WALK, *within], ("query_memory_graph", {"query": WALK})),
        "tool check": Operation(
            lambda m: m.check_tool_input(text), ("check_tool_input", {"text": text}),
            ["canary", "check", "executed", text]),
    }  # fmt: skip


async def by_interface(home: Path, url: str, space: str, id: str, calls: int) -> None:
    def median(call: Callable[[Operation], object], name: str, times: int = calls) -> str:
        return format_number(time_each(call, [operations(space, id)[name] for _ in range(times + 1)], 1).median)

    role = run_amber(home, "dsn", "--role", "bench")
    print(f"  {'median ms':<14}" + "".join(f"{way:>8}" for way in ("SQL", "Python", "HTTP", "MCP", "shell")))
    with amber.connect(home) as direct, amber.connect(home, url=url) as relayed, connected(role) as connection:
        async with stdio_client(home, "--space", space) as mcp:
            for name in operations(space, id):
                waits = []
                for tool in filter(None, (operations(space, id)[name].tool for _ in range(calls))):
                    with stopwatch() as watch:
                        assert not (await mcp.call_tool(*tool)).is_error
                    waits.append(1000 * watch.seconds)
                row = [
                    median(
                        lambda o: connection.execute("CALL amber.perform(%s, %s)", [o.sql[0], json.dumps(o.sql[1])]),
                        name,
                    ),
                    median(lambda o: o.method(direct), name),
                    median(lambda o: o.method(relayed), name),
                    format_number(sorted(waits)[calls // 2]) if waits else "",
                    median(lambda o: run_amber(home, *o.shell), name, 1),
                ]
                print(f"  {name:<14}" + "".join(f"{cell:>8}" for cell in row), flush=True)


def odd_inputs(home: Path, memory: amber.Memory, spaces: int, votes: int) -> Iterator[Figure]:
    def timed(name: str, call: Callable[[int], object], times: int = 7) -> Figure:
        return Figure(name, time_each(call, range(times), 1).median, "ms")

    prose = "\n\n".join(row["text"] for row in datasets.read_json_lines("clean/wikipedia.jsonl.gz")[:1000])
    chinese = datasets.xquad()
    yield timed("save 50,000 characters", lambda n: memory.save(prose[n * 50_000 : (n + 1) * 50_000], "long"), 4)
    yield timed("recall among those", lambda _: memory.recall("who won the Nobel Prize in physics?", space="long"))
    yield timed(
        "recall with 2,000 characters", lambda n: memory.recall(prose[n * 2000 : (n + 1) * 2000], space="small")
    )
    yield timed("save a Chinese paragraph", lambda n: memory.save(space="zh", **chinese.memories[n]), 40)
    yield timed("recall in Chinese", lambda n: memory.recall(chinese.questions[n].text, space="zh"), 40)

    with amber.connect(home, embed=False) as wordy:
        wordy.save_many({"text": f"User {n} drinks tea", "space": f"user/{n}"} for n in range(spaces))
    run_amber(home, "housekeep", "--once")
    yield timed(f"save, among {spaces:,} spaces", lambda n: memory.save("They also keep bees", f"user/{n}"), 40)
    yield timed(
        f"recall, among {spaces:,} spaces", lambda n: memory.recall("what do they drink?", space=f"user/{n}"), 40
    )
    yield timed("a page of 1,000 spaces", lambda _: memory.spaces())

    id = memory.save("Everyone has an opinion on this", "votes").id
    receipts = [memory.list("votes").receipt for _ in range(votes + 7)]
    for n, receipt in enumerate(receipts[7:]):
        memory.outcome(receipt, id, 1 if n % 3 else -1)
    yield timed(f"vote, after {votes:,} votes", lambda n: memory.outcome(receipts[n], id, 1))
    yield timed(f"history, after {votes:,} votes", lambda _: memory.history(id))


@click.command(help=__doc__)
@click.option("--size", default=500, show_default=True, help="Turns in the small space.")
@click.option("--calls", default=15, show_default=True, help="Of each operation, through each interface.")
@click.option("--spaces", default=10_000, show_default=True)
@click.option("--votes", default=1000, show_default=True)
def main(size: int, calls: int, spaces: int, votes: int) -> None:
    turns = [turn | {"thread": f"{c.name} {turn['thread']}"} for c in datasets.locomo() for turn in c.memories]
    with scratch_home() as home, amber.connect(home) as memory, serving(home, "serve", "--api-only") as url:
        run_amber(home, "enroll", "bench", "--role", "bench")
        for space, count in (("small", size), ("large", 10 * size)):
            id = memory.save_many(islice(cycle(turns), count), space)[0].id
            run_amber(home, "housekeep", "--once")
            print(f"\nA space of {count:,} turns")
            asyncio.run(by_interface(home, url, space, id, calls))
        report("Odd inputs, from Python", odd_inputs(home, memory, spaces, votes))


if __name__ == "__main__":
    main()
