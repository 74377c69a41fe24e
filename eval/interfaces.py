"""What each interface costs on top of the Python client, and how much memory a large import takes."""

import asyncio
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

import amber
from eval import datasets
from eval.harness import Figure, Timings, amber_command, report, run_amber, scratch_home, stopwatch

HEAVY_MODULES = ("psycopg", "onnxruntime", "tokenizers", "numpy")
UNLIMITED = ("--port", "0", "--rate", "100000")
BARE_PROCESS = """
import sys, psycopg, onnxruntime, tokenizers
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
onnxruntime.InferenceSession(sys.argv[1], options, providers=["CPUExecutionProvider"])
tokenizers.Tokenizer.from_file(sys.argv[2])
"""


def peak_megabytes(command: Sequence[str], seconds: float | None = None) -> float:
    """The peak resident memory of a command, interrupted after `seconds` if it is still running."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    interrupt = threading.Timer(seconds or 86_400, os.kill, (process.pid, signal.SIGTERM))
    interrupt.start()
    _, status, usage = os.wait4(process.pid, 0)
    interrupt.cancel()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, -signal.SIGTERM):
        raise RuntimeError(f"{command} exited with {process.returncode}")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def write_large_file(path: Path, turns: Sequence[str], megabytes: int) -> None:
    """One JSON list on one line, the layout that is hardest to stream, of distinct records of about 4 KB."""
    rng = random.Random(0)
    with path.open("w", encoding="utf-8") as out:
        written = out.write("[")
        while written < megabytes * 1e6:
            written += out.write(json.dumps({"text": "\n".join(rng.choices(turns, k=28)), "thread": "large"}) + ",")
        out.write('{"text": "The end."}]')


def import_memory(turns: Sequence[str], megabytes: int, seconds: float) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder, scratch_home() as home:
        path = Path(folder) / "large.json"
        write_large_file(path, turns, megabytes)
        reading = peak_megabytes(amber_command(home, "import", path, "--dry-run", "--json"))
        saving = peak_megabytes(amber_command(home, "import", path), seconds)
    extent = f"its first {seconds:g} s" if seconds else "all of it"
    return [
        Figure(f"peak memory, reading all of a {megabytes:,} MB file (--dry-run)", reading, "MB", at_most=500),
        Figure(f"peak memory, embedding and saving {extent}", saving, "MB", at_most=500),
    ]


def import_speed(home: Path, corpora: Sequence[datasets.Corpus]) -> list[Figure]:
    path = home.parent / "turns.jsonl"
    records = [{**memory, "space": corpus.name} for corpus in corpora for memory in corpus.memories]
    path.write_text("\n".join(json.dumps(record, default=str) for record in records), "utf-8")
    with stopwatch() as watch:
        run_amber(home, "import", path)
        run_amber(home, "housekeep", "--once")
    return [
        Figure(f"amber import, {len(records):,} turns, until sealed", len(records) / watch.seconds, "/s", at_least=350)
    ]


@contextmanager
def serving(home: Path, *arguments: str) -> Iterator[str]:
    with subprocess.Popen(amber_command(home, *arguments, *UNLIMITED), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def stdio_client(home: Path, *arguments: str) -> Any:
    from mcp import Client, StdioServerParameters

    command, *words = amber_command(home, "mcp", *arguments)
    return Client(StdioServerParameters(command=command, args=words, env=dict(os.environ)))


async def recallers(stack: AsyncExitStack, home: Path, space: str) -> dict[str, Callable[[str], Awaitable[None]]]:
    import httpx2
    from mcp import Client
    from mcp.client.streamable_http import streamable_http_client

    from amber.home import Home
    from amber.mcp.transports import access_token

    def through_client(**options: Any) -> Callable[[str], Awaitable[None]]:
        memory = stack.enter_context(amber.connect(home, **options))

        async def recall(query: str) -> None:
            memory.recall(query, space=space)

        return recall

    async def through_mcp(client: Any) -> Callable[[str], Awaitable[None]]:
        await stack.enter_async_context(client)

        async def recall(query: str) -> None:
            if (result := await client.call_tool("search_memory", {"sentence": query})).is_error:
                raise RuntimeError(result.content)

        return recall

    url = stack.enter_context(serving(home, "serve", "--api-only"))
    headers = {"Authorization": f"Bearer {access_token(Home(home), 'default', 'default')[0]}"}
    web = await stack.enter_async_context(httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60))
    mcp_url = stack.enter_context(serving(home, "mcp", "--http", "--space", space))
    return {
        "Python": through_client(),
        "HTTP": through_client(url=url),
        "HTTP, with the server's model": through_client(url=url, embed="server"),
        "MCP on stdio": await through_mcp(stdio_client(home, "--space", space)),
        "MCP on HTTP": await through_mcp(Client(streamable_http_client(mcp_url, http_client=web))),
    }


async def recall_overheads(home: Path, space: str, queries: Sequence[str]) -> list[Figure]:
    """The interfaces take turns, 20 queries at a time, to meet the same machine. The client's time counts."""
    async with AsyncExitStack() as stack:
        ways = await recallers(stack, home, space)
        samples: dict[str, list[float]] = {name: [] for name in ways}
        for start in (0, *range(0, len(queries), 20)):
            for name, recall in ways.items():
                for query in queries[start : start + 20]:
                    with stopwatch() as watch:
                        await recall(query)
                    samples[name].append(1000 * watch.seconds)
    medians = {name: Timings(times[20:]).median for name, times in samples.items()}
    direct = medians.pop("Python")
    added = [Figure(f"added by {name}", median - direct, "ms", at_most=3) for name, median in medians.items()]
    return [Figure("warm recall from Python, median", direct, "ms"), *added]


async def handshake() -> list[Figure]:
    """In an empty home, where a handshake that waited would have had to create a brain first."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        async with stdio_client(Path(folder)):
            seconds, made = time.perf_counter() - start, len(list(Path(folder).iterdir()))
    return [Figure("MCP handshake, from launch", seconds, "s"), Figure("files in the home by then", made, at_most=0)]


def start_up(home: Path, space: str, query: str, runs: int) -> list[Figure]:
    from amber.embedding import DEFAULT_MODEL, files
    from amber.embedding.spec import TOKENIZER_FILE

    model = files.checked(DEFAULT_MODEL, DEFAULT_MODEL.file, DEFAULT_MODEL.file_sha256)
    tokenizer = files.checked(DEFAULT_MODEL, TOKENIZER_FILE, DEFAULT_MODEL.tokenizer_sha256)
    commands = [
        [sys.executable, "-c", BARE_PROCESS, str(model), str(tokenizer)],
        amber_command(home, "recall", query, "--space", space),
        amber_command(home, "--help"),
    ]
    samples: list[list[float]] = [[] for _ in commands]
    # The first run of each is left out, and caches its bytecode as an installation would have.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    for _ in range(runs + 1):
        for times, command in zip(samples, commands, strict=True):
            with stopwatch() as watch:
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
            times.append(1000 * watch.seconds)
    bare, recall, usage = (Timings(times[1:]).median for times in samples)
    traced = subprocess.run([sys.executable, "-X", "importtime", *commands[2]], capture_output=True, text=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in traced.splitlines()}
    return [
        Figure("a bare process with psycopg and the model", bare, "ms"),
        Figure("amber recall", recall, "ms"),
        Figure("amber recall / bare process", recall / bare, "x", at_most=1.3),
        Figure("amber --help", usage, "ms"),
        Figure("heavy modules that --help loads", len(imported & set(HEAVY_MODULES)), at_most=0),
    ]


@click.command()
@click.option("--conversations", default=4, show_default=True, help="Of LoCoMo, to import.")
@click.option("--queries", default=200, type=click.IntRange(20), show_default=True)
@click.option("--runs", default=11, show_default=True, help="Of each command.")
@click.option("--megabytes", default=1000, show_default=True, help="The large file's size; 0 leaves it out.")
@click.option("--seconds", default=30.0, show_default=True, help="How long to go on saving it; 0 saves it all.")
def main(conversations: int, queries: int, runs: int, megabytes: int, seconds: float) -> None:
    corpora = datasets.locomo()[-conversations:]
    if megabytes:  # First, while this process is small: a child's peak starts from its parent's size.
        turns = [memory["text"] for corpus in corpora for memory in corpus.memories]
        report("A large import", import_memory(turns, megabytes, seconds))
    space, asked = corpora[-1].name, [question.text for question in corpora[-1].questions][:queries]
    with scratch_home() as home:
        report("Import", import_speed(home, corpora))
        report("Recall", asyncio.run(recall_overheads(home, space, asked)))
        report("Start-up", start_up(home, space, asked[0], runs) + asyncio.run(handshake()))


if __name__ == "__main__":
    main()
