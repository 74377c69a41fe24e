"""The embedder, with the default model."""

import json
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from amber.embedding import DEFAULT_MODEL, ModelSpec, files, load, passages, resolve_model
from amber.errors import InvalidInput, Unavailable

FILLER = "The committee reviewed the quarterly budget and agreed on the travel policy. " * 6 + "\n\n"


@pytest.fixture
def folder(tmp_path):
    for file in (DEFAULT_MODEL.file, "tokenizer.json"):
        shutil.copy(files.locate(DEFAULT_MODEL.name, DEFAULT_MODEL.revision, file), tmp_path)
    return tmp_path


def test_a_question_is_nearest_to_its_answer():
    tea, car = load().embed_documents(["Bob drinks green tea", "The car needs new tyres"])
    question = load().embed_query("which beverage does he like?")
    assert tea.shape == (1, 384)
    assert np.linalg.norm(question) == pytest.approx(1)
    assert tea[0] @ question > car[0] @ question + 0.2


def test_a_vector_depends_on_neither_batch_mates_nor_threads():
    texts = ["Bob drinks green tea", FILLER, "", "我们下周三在上海开产品评审会"]
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda text: load().embed_documents([text])[0], texts))
    assert all(map(np.array_equal, alone, load().embed_documents(texts)))


def test_the_end_of_a_long_text_is_findable():
    [vectors] = load().embed_documents([FILLER * 10 + "The beehives behind the barn gave forty kilos of honey."])
    scores = vectors @ load().embed_query("how much honey did the bees make?")
    assert scores.argmax() == len(vectors) - 1
    assert scores.max() > 0.5


@pytest.mark.parametrize("seed", range(20))
def test_passages_cover_the_text_within_the_limit(seed):
    chance = random.Random(seed)
    text = "".join(chance.choices(["a", "b", " ", ". ", "。", "\n", "\n\n"], [400, 400, 99, 9, 3, 2, 1], k=seed * 300))

    def tokenize(piece):
        return [ord(character) for character in piece if not character.isspace()]

    parts = passages.split(text, tokenize, 200)
    assert [token for part in parts for token in part] == tokenize(text)
    assert max(map(len, parts)) <= 200


def test_half_a_surrogate_pair_is_refused():
    with pytest.raises(InvalidInput):
        load().embed_query("tea \ud83c")


def test_the_id_follows_what_changes_vectors_and_nothing_else(folder):
    assert resolve_model(folder).id == DEFAULT_MODEL.id
    assert resolve_model(DEFAULT_MODEL.name, query_prefix="query: ").id != DEFAULT_MODEL.id
    assert ModelSpec.from_json(json.loads(json.dumps(DEFAULT_MODEL.to_json()))) == DEFAULT_MODEL


def test_a_model_brings_its_own_pooling_and_prefixes(folder):
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    (folder / "config_sentence_transformers.json").write_text('{"prompts": {"query": "query: "}}')
    embedder = load(resolve_model(folder))
    assert np.array_equal(embedder.embed_query("tea"), embedder.embed_documents(["query: tea"])[0][0])
    assert embedder.embed_query("tea") @ load().embed_query("query: tea") < 0.9


@pytest.mark.parametrize(
    "options", [{"poling": "cls"}, {"pooling": "median"}, {"file": "absent.onnx"}, {"max_tokens": 600}]
)
def test_bad_options_are_refused(folder, options):
    with pytest.raises(InvalidInput):
        resolve_model(folder, **options)


def test_a_damaged_or_missing_model_is_named(folder):
    spec = replace(DEFAULT_MODEL, name=str(folder), file="model_quantized.onnx")
    (folder / spec.file).write_bytes(b"half a download")
    with pytest.raises(Unavailable, match=r"model_quantized\.onnx is damaged"):
        load(spec)
    (folder / spec.file).unlink()
    with pytest.raises(Unavailable, match=r"model_quantized\.onnx is missing"):
        load(spec)


def test_describing_a_model_loads_nothing_and_a_cached_one_needs_no_hub():
    load()
    program = (
        "import sys; from amber import embedding; embedding.DEFAULT_MODEL.to_json();"
        "assert 'numpy' not in sys.modules; embedding.load(); assert 'huggingface_hub' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
