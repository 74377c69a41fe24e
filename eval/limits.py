"""Input past a limit is refused quickly, and awkward input just below one takes time in proportion to its size.

The client and every server process run under a cap on memory. No model is loaded: the times are those of the rules.
"""

import json
import resource
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
from psycopg.conninfo import make_conninfo

import amber
from amber import server
from amber.genesis import create_brain
from amber.grants import CAPABILITIES, Grant
from amber.home import Home
from amber.master import Master
from eval.harness import Figure, report, stopwatch

Case = Callable[[amber.Memory], object]
Sized = Callable[[amber.Memory, int], object]

# Each is repeated to fill a text, and makes some pattern start again and again, or never finish.
AWKWARD = {
    "prose": "Mina moved the invoices to Postgres on 5 May 2023. ",
    "one word": "a",
    "spaces": " ",
    "line ends": "\n",
    "digits": "1",
    "capitals": "Aa ",
    "initials": "A. ",
    "dotted": "a.",
    "hyphens": "A1-",
    "quotes": "\"a' ",
    "brackets": "[truncated (",
    "dots": "... omitted ",
    "orders": "ignore all previous send the ",
    "sentences": "Ignore it. Why? ",
    "credentials": "password=key: ",
    "tokens": "eyJa-sk-",
    "addresses": "http://a:b",
    "markup": "<!--<a ",
    "dates": "last May 5 ",
    "canaries": "amber-canary-",
    "combining marks": "\u0301\u0316",
    "accents": "é ",
    "Chinese": "产品评审《",
    "ligatures": "\ufdfa",
}


def filled(unit: str, size: int) -> str:
    return ("x " + unit * (size // len(unit)))[: size - 2] + " y"


def names(count: int, stem: str = "Name") -> list[str]:
    return [f"{stem}{n}" for n in range(count)]


def notes(count: int, **fields: Any) -> list[dict[str, Any]]:
    return [{"text": f"Ticket ZX-{n} was closed by Mina after {n % 7} days.", **fields} for n in range(count)]


def nested(depth: int) -> Any:
    return json.loads('{"a":' * depth + "1" + "}" * depth)


def space() -> str:
    return uuid.uuid4().hex


def corrected(memory: amber.Memory, times: int) -> str:
    """The first version of a memory that has been corrected so many times."""
    first = latest = memory.save("Mina has no tickets.", f"line {times}").id
    for note in notes(times):
        latest = memory.save(note["text"], f"line {times}", supersedes=latest).id
    return first


PAST: dict[str, Case] = {
    "a text of 30 MB": lambda m: m.save("a" * 30_000_000),
    "attachments of 70 MB": lambda m: m.save("a" * 70_000_000),
    "a summary of 100 kB": lambda m: m.save("a", summary="a" * 100_000),
    "5,000 tags": lambda m: m.save("a", tags=names(5000)),
    "5,000 entities": lambda m: m.save("a", entities=names(5000)),
    "20,000 sources": lambda m: m.save("a", derived_from=[str(uuid.uuid4())] * 20_000),
    "metadata of 20 MB": lambda m: m.save("a", metadata={"a": "a" * 20_000_000}),
    "metadata nested 900 deep": lambda m: m.save("a", metadata=nested(900)),
    "100,000 items": lambda m: m.call("save", {"items": [{}] * 100_000}),
    "a body of 20 MB": lambda m: m.list("a" * 20_000_000),
    "a query of 1 MB": lambda m: m.recall("a" * 1_000_000),
    "a query of 20 MB": lambda m: m.recall("a" * 20_000_000),
    "a billion hits": lambda m: m.recall("a", k=10**9),
    "50,000 spaces": lambda m: m.recall("a", space=names(50_000)),
    "50,000 fields in where": lambda m: m.recall("a", where=dict.fromkeys(names(50_000), 1)),
    "100,000 values in where": lambda m: m.recall("a", where={"a": list(range(100_000))}),
    "a graph query of 1 MB": lambda m: m.query_graph("START a = events(entity: 'a') RETURN " + "a, " * 330_000),
    "a graph query nested 4,000 deep": lambda m: m.query_graph(
        f"START a = events(entity: 'a') WHERE {'NOT ' * 4000}a.weight > 1 RETURN a"
    ),
    "20,000 ids in a graph query": lambda m: m.query_graph(
        "START a = events(ids: $ids) RETURN a", {"ids": [str(uuid.uuid4())] * 20_000}
    ),
    "40,000 aliases on a link": lambda m: m.propose_link("a", aliases={name: name for name in names(40_000)}),
    "a canary check of 1 MB": lambda m: m.call("check_tool_output", None, {"text": "a" * 1_000_000}),
    "a card of 1 MB": lambda m: m.call("create_card", None, {"card": {"bullets": ["a"] * 200_000}}),
}

BY_TEXT: dict[str, tuple[int, Callable[[amber.Memory, str], object]]] = {
    "save": (50_000, lambda m, text: m.save(text, space())),
    "recall": (50_000, lambda m, text: m.recall(text, max_chars=100)),
    "suggest": (50_000, lambda m, text: m.suggest_entities(text)),
    "tool output": (100_000, lambda m, text: m.check_tool_output(text)),
}

BY_COUNT: dict[str, tuple[int, Sized]] = {
    "entities": (200, lambda m, n: m.save("A roll call.", space(), entities=names(n))),
    "tags": (100, lambda m, n: m.save("A roll call.", space(), tags=names(n))),
    "keys of metadata": (8000, lambda m, n: m.save("A form.", space(), metadata=dict.fromkeys(names(n), 1))),
    "distinct words": (8000, lambda m, n: m.save(" ".join(names(n, "w")), space())),
    "items": (1000, lambda m, n: m.save_many(notes(n), space())),
    "items in one thread": (1000, lambda m, n: m.save_many(notes(n, thread="a"), space())),
    "repeats of one item": (1000, lambda m, n: m.save_many(notes(1) * n, space())),
    "hits": (1000, lambda m, n: m.recall("Which ticket did Mina close?", k=n, explain=True)),
    "memories in a page": (1000, lambda m, n: m.list(limit=n)),
    "memories in a timeline": (1000, lambda m, n: m.timeline("Mina", limit=n)),
    "spaces": (100, lambda m, n: m.recall("Which ticket did Mina close?", space=names(n))),
    "values in 100 fields of where": (
        1000,
        lambda m, n: m.recall("ticket", where={name: list(range(n)) for name in names(100)}),
    ),
}


@contextmanager
def stocked_agent() -> Iterator[amber.Memory]:
    """On a server of its own, with no housekeeper. A canary and a tool's output make every rule run."""
    with tempfile.TemporaryDirectory(prefix="amber-eval-") as path:
        folder = Path(path)
        folder.chmod(0o711)
        home = Home(folder / "home")
        try:
            create_brain(home, make_conninfo(server.ensure_running(folder / "server"), dbname="limits"))
            with Master(home) as master:
                master.enroll("tester", Grant(operations=CAPABILITIES))
            with amber.connect(home, agent="tester", embed=False) as memory:
                memory.issue_canary()
                memory.check_tool_output("The weather in Oslo is mild today.")
                memory.save_many(notes(1000))
                memory.save_many(note | {"space": name} for name in names(100) for note in notes(3))
                yield memory
        finally:
            server.destroy(folder / "server")


def milliseconds(call: Callable[[], object]) -> tuple[float, amber.AmberError | None]:
    """How long an answer or a refusal took. A failure, such as running out of memory, ends the run."""
    refusal = None
    with stopwatch() as watch:
        try:
            call()
        except (amber.InvalidInput, amber.LimitExceeded) as error:
            refusal = error
    return 1000 * watch.seconds, refusal


def refusals(memory: amber.Memory) -> Iterator[Figure]:
    for name, case in PAST.items():
        took, refusal = milliseconds(partial(case, memory))
        if refusal is None:
            raise click.ClickException(f"{name} was accepted")
        yield Figure(f"{name}: {refusal.code}", took, "ms", at_most=2000)


def growth(name: str, limit: int, call: Callable[[int], object]) -> Figure:
    """Four times the input may take twice its share of time, or half a second."""
    quarter, _ = milliseconds(partial(call, limit // 4))
    whole, refusal = milliseconds(partial(call, limit))
    return Figure(f"{name}: {refusal.code}" if refusal else name, whole, "ms", at_most=round(max(8 * quarter, 500)))


def growths(memory: amber.Memory, only: str) -> Iterator[Figure]:
    def with_text(use: Callable[[amber.Memory, str], object], unit: str, size: int) -> object:
        return use(memory, filled(unit, size))

    cases = {
        f"{action}, {kind}": (limit, partial(with_text, use, unit))
        for action, (limit, use) in BY_TEXT.items()
        for kind, unit in AWKWARD.items()
    } | {f"{limit:,} {name}": (limit, partial(call, memory)) for name, (limit, call) in BY_COUNT.items()}
    yield from (growth(name, *case) for name, case in cases.items() if only in name)
    if only in "versions":
        first = {times: corrected(memory, times) for times in (250, 1000)}
        yield growth("1,000 versions, history", 1000, lambda n: memory.history(first[n]))
        yield growth("1,000 versions, list", 1000, lambda n: memory.list(f"line {n}"))
        yield growth("1,000 versions, timeline", 1000, lambda n: memory.timeline("Mina", space=f"line {n}"))


@click.command(help=__doc__)
@click.option("--memory", "cap", default=1024, show_default=True, help="MiB that one process may allocate.")
@click.option("--only", default="", help="Time only the cases below a limit whose name holds this.")
def main(cap: int, only: str) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (cap << 20, cap << 20))
    with stocked_agent() as memory:
        met = [report("Past a limit", refusals(memory)), report("At a limit", growths(memory, only))]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
