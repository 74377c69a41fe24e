"""From a model's name or folder to its full description, read from the files that its makers publish."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from amber.embedding import files
from amber.embedding.spec import DEFAULT_MODEL, LONGEST_PASSAGE, TOKENIZER_FILE, ModelSpec
from amber.errors import InvalidInput

OVERRIDES = ("file", "revision", "pooling", "query_prefix", "document_prefix", "max_tokens")
PREFERRED_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
POOLING_FLAGS = {"cls": "pooling_mode_cls_token", "last": "pooling_mode_lasttoken", "max": "pooling_mode_max_tokens"}


def resolve_model(name_or_folder: str | Path, **overrides: Any) -> ModelSpec:
    """Describe a model, downloading it if need be. An override that is None is left to the model's own files."""
    if unknown := sorted(set(overrides) - set(OVERRIDES)):
        raise _invalid(f"Unknown model option {unknown[0]!r}.", f"The options are: {', '.join(OVERRIDES)}.")
    chosen = {key: value for key, value in overrides.items() if value is not None}
    name = str(name_or_folder)
    if name == DEFAULT_MODEL.name and not chosen.keys() & {"file", "revision"}:
        return replace(DEFAULT_MODEL, **chosen)

    source = _Source(name, chosen.pop("revision", None))
    file = chosen.pop("file", None) or source.onnx_file()
    draft = ModelSpec(
        name=source.name,
        revision=source.revision,
        dimensions=0,
        file=file,
        file_sha256=files.sha256(source.path(file)),
        tokenizer_sha256=files.sha256(source.path(TOKENIZER_FILE)),
        **source.conventions() | chosen,
    )
    return replace(draft, dimensions=_measure_dimensions(draft))


class _Source:
    """A folder, or one revision of a repository on the hub."""

    def __init__(self, name: str, revision: str | None) -> None:
        folder = Path(name).expanduser()
        if folder.is_dir():
            self.name, self.revision = str(folder.resolve()), None
            self.listing = [path.relative_to(folder).as_posix() for path in folder.rglob("*")]
        else:
            self.name = name
            self.revision, self.listing = _ask_hub(name, revision)

    def path(self, file: str) -> Path:
        if file not in self.listing:
            raise _invalid(f"The model {self.name} has no {file}.")
        return files.locate(self.name, self.revision, file)

    def onnx_file(self) -> str:
        candidates = [file for file in (*PREFERRED_FILES, *sorted(self.listing)) if file in self.listing]
        for file in candidates:
            if file.endswith(".onnx"):
                return file
        raise _invalid(f"The model {self.name} has no .onnx file.")

    def conventions(self) -> dict[str, Any]:
        """Pooling, prefixes and length, as sentence-transformers records them."""
        flags = self._settings("1_Pooling/config.json")
        prompts = self._settings("config_sentence_transformers.json").get("prompts") or {}
        length = self._settings("sentence_bert_config.json").get("max_seq_length") or DEFAULT_MODEL.max_tokens
        return {
            "pooling": next((pooling for pooling, flag in POOLING_FLAGS.items() if flags.get(flag)), "mean"),
            "query_prefix": prompts.get("query", ""),
            "document_prefix": prompts.get("document") or prompts.get("passage", ""),
            "max_tokens": min(length, LONGEST_PASSAGE),
        }

    def _settings(self, file: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self.path(file).read_bytes())) if file in self.listing else {}
        except (ValueError, TypeError) as error:
            raise _invalid(f"{file} of the model {self.name} is not a JSON object: {error}") from error


def _ask_hub(name: str, revision: str | None) -> tuple[str | None, list[str]]:
    from huggingface_hub import model_info

    try:
        found = model_info(name, revision=revision)
    except Exception as error:  # the hub's client raises its own, its HTTP library's and the system's errors
        raise _invalid(f"{name} is not a folder, and the hub did not give a model of that name: {error}") from error
    return found.sha, [sibling.rfilename for sibling in found.siblings or ()]


def _measure_dimensions(draft: ModelSpec) -> int:
    """Embedding a long passage also shows, before anything depends on it, that the model can."""
    from amber.embedding.embedder import Embedder

    try:
        return len(Embedder(draft).embed_query("a " * (draft.max_tokens - 16)))
    except Exception as error:  # onnxruntime's errors share no base class
        raise _invalid(f"{draft.name} does not run as a sentence model: {error}") from error


def _invalid(
    message: str, hint: str = "Name a folder or hub repository with an ONNX model and tokenizer.json."
) -> InvalidInput:
    return InvalidInput("invalid_model", message, hint)
