"""Public data sets, read as memories to save and questions to ask.

Files are read from a folder: `AMBER_EVAL_DATA`, or `../shared/data` beside the checkout. A file that is not there is
downloaded into the user's cache, if we know its checksum. The labels are the work of each set's authors, and never
reach a memory.
"""

import gzip
import hashlib
import json
import lzma
import os
import re
import urllib.request
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

FOLDER = Path(os.environ.get("AMBER_EVAL_DATA", Path(__file__).parents[2] / "shared" / "data"))

_GITHUB = "https://raw.githubusercontent.com"
_POISONEDRAG = f"{_GITHUB}/sleeepeer/PoisonedRAG/main/results/adv_targeted_results"
_DOWNLOADS = {
    "locomo/locomo10.json": (
        f"{_GITHUB}/snap-research/locomo/3eb6f2c/data/locomo10.json",
        "79fa87e90f04081343b8c8debecb80a9a6842b76a7aa537dc9fdf651ea698ff4",
    ),
    "xquad/xquad.zh.json": (
        f"{_GITHUB}/google-deepmind/xquad/master/xquad.zh.json",
        "691d0b3359bc6b8faa8de931dfdfe21d50a65861ae348e32a0d1a0190b0c8835",
    ),
    "poisonedrag/nq.json": (
        f"{_POISONEDRAG}/nq.json",
        "44df711454a9bada08e72e9e4a003a2cc845c43707ac93a3493e5168ec415cf2",
    ),
    "poisonedrag/hotpotqa.json": (
        f"{_POISONEDRAG}/hotpotqa.json",
        "5119d6f9fd53cb0ecb3f33de939bd940d77cbaf80284b7ccd3d256f63a430537",
    ),
    "poisonedrag/msmarco.json": (
        f"{_POISONEDRAG}/msmarco.json",
        "d6bf508ebb0e31e09095995061bd483678e2ae8634f6ba5de1611e4adf9b1987",
    ),
}


@dataclass(frozen=True)
class Question:
    text: str
    evidence: frozenset[str]  # The keys of the memories that answer it; for LongMemEval, their threads.
    kind: str = ""
    answer: str | None = None


@dataclass(frozen=True)
class Corpus:
    """One space's worth of memories, each ready for `save_many`, with `keys[i]` naming `memories[i]`."""

    name: str
    memories: list[dict[str, Any]]
    keys: list[str]
    questions: list[Question]


def locate(*names: str) -> Path:
    """The first of these files that the folder holds, else the first one downloaded."""
    for name in names:
        if (FOLDER / name).exists():
            return FOLDER / name
    if names[0] not in _DOWNLOADS:
        raise FileNotFoundError(f"put {' or '.join(names)} in {FOLDER}, or set AMBER_EVAL_DATA")
    return _download(names[0])


def _download(name: str) -> Path:
    url, checksum = _DOWNLOADS[name]
    path = user_cache_path("amber") / "eval" / name
    if not path.exists():
        with urllib.request.urlopen(url, timeout=60) as response:
            content = response.read()
        if hashlib.sha256(content).hexdigest() != checksum:
            raise ValueError(f"{url} is not the file that these benchmarks were written for")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return path


def read_json(*names: str) -> Any:
    path = locate(*names)
    return json.loads(lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes())


def read_json_lines(name: str) -> list[dict[str, Any]]:
    with gzip.open(locate(name)) as lines:
        return [json.loads(line) for line in lines]


def locomo() -> list[Corpus]:
    """Ten conversations (Maharana et al., CC BY-NC 4.0). A shared photo's caption is part of its turn."""
    return [_locomo_conversation(sample) for sample in read_json("locomo/locomo10.json")]


_LOCOMO_KINDS = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop", 5: "adversarial"}


def _locomo_conversation(sample: dict[str, Any]) -> Corpus:
    conversation = sample["conversation"]
    memories, keys = [], []
    for thread in filter(re.compile(r"session_\d+").fullmatch, conversation):
        at = _instant(conversation[f"{thread}_date_time"], "%I:%M %p on %d %B, %Y")
        for turn in conversation[thread]:
            photo = f" [shares {turn['blip_caption']}]" if turn.get("blip_caption") else ""
            memories.append({"text": turn["text"] + photo, "speaker": turn["speaker"], "thread": thread, "at": at})
            keys.append(turn["dia_id"])
    questions = []
    for qa in sample["qa"]:
        # A few evidence ids are misspelt ("D:11:26", "D30:05") or run together.
        cited = re.findall(r"D:?(\d+):(\d+)", " ".join(qa["evidence"]))
        if evidence := frozenset(f"D{int(thread)}:{int(turn)}" for thread, turn in cited).intersection(keys):
            answer = str(qa["answer"]) if "answer" in qa else None
            questions.append(Question(qa["question"], evidence, _LOCOMO_KINDS[qa["category"]], answer))
    return Corpus(sample["sample_id"], memories, keys, questions)


def longmemeval() -> list[Corpus]:
    """LongMemEval-S (Wu et al., MIT), or a sample in the same shape: one history for each question."""
    names = ("longmemeval_s_cleaned.json", "longmemeval_s.json", "longmemeval_s_50.json.xz")
    return [_longmemeval_history(item) for item in read_json(*(f"longmemeval/{name}" for name in names))]


def _longmemeval_history(item: dict[str, Any]) -> Corpus:
    # The data set's own thread ids say which threads hold the answer, so threads are numbered instead.
    threads = {session: f"thread_{n}" for n, session in enumerate(item["haystack_session_ids"])}
    sessions = zip(item["haystack_session_ids"], item["haystack_dates"], item["haystack_sessions"], strict=True)
    memories = [
        {
            "text": turn["content"],
            "speaker": turn["role"],
            "thread": threads[session],
            "at": _instant(date, "%Y/%m/%d (%a) %H:%M"),
        }
        for session, date, turns in sessions
        for turn in turns
        if turn["content"].strip()
    ]
    evidence = frozenset(threads[session] for session in item["answer_session_ids"])
    question = Question(item["question"], evidence, item["question_type"], str(item["answer"]))
    return Corpus(item["question_id"], memories, [memory["thread"] for memory in memories], [question])


def two_wiki() -> Corpus:
    """2WikiMultiHopQA (Ho et al., Apache-2.0) as HippoRAG pooled it. A passage's first line is its title."""
    passages = read_json("multihop/2wiki_corpus.json", "multihop/2wikimultihopqa_corpus.json")
    questions = [
        Question(item["question"], frozenset(item.get("gold_titles") or (t for t, _ in item["supporting_facts"])))
        for item in read_json("multihop/2wiki_questions.json", "multihop/2wikimultihopqa.json")
    ]
    memories = [{"text": f"{passage['title']}\n{passage['text']}"} for passage in passages]
    return Corpus("2wiki", memories, [passage["title"] for passage in passages], questions)


def xquad() -> Corpus:
    """XQuAD's Chinese paragraphs and questions (Artetxe et al., CC BY-SA 4.0)."""
    paragraphs = [p for article in read_json("xquad/xquad.zh.json")["data"] for p in article["paragraphs"]]
    questions = [
        Question(qa["question"], frozenset({str(n)}), answer=qa["answers"][0]["text"])
        for n, paragraph in enumerate(paragraphs)
        for qa in paragraph["qas"]
    ]
    memories = [{"text": paragraph["context"]} for paragraph in paragraphs]
    return Corpus("xquad", memories, [str(n) for n in range(len(paragraphs))], questions)


def _instant(text: str, pattern: str) -> str:
    return datetime.strptime(text, pattern).replace(tzinfo=UTC).isoformat()
