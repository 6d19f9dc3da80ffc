"""`hf:ORG/REPO[:QUANT]`: from a Hugging Face repository to a GGUF file on disk."""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2

from brownout.client.models.base import ModelSettings
from brownout.client.models.files import choose_gguf, parts
from brownout.client.models.threads import Stop
from brownout.core.errors import HarnessError, UsageError, describe
from brownout.core.files import replace_file
from brownout.core.folders import cache_folder

_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?::([\w.-]+))?", re.ASCII)
_BESIDE_WEIGHTS = (
    "config.json",
    "generation_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
    "model.safetensors.index.json",
)


@dataclass(frozen=True)
class _Repository:
    name: str
    revision: str
    files: list[str]


def check_name(name: str, settings: ModelSettings) -> None:
    _split(name)


def fetch(name: str, stop: Stop) -> tuple[Path, str]:
    """The GGUF file, and the repository and revision that it came from."""
    repository, quant = _split(name)
    # The note is what lets a second start go without the network, and keeps it on the same revision.
    note = cache_folder() / "hub" / repository / f"{(quant or 'default').lower()}.json"
    try:
        path, source = json.loads(note.read_text(encoding="utf-8"))
        if all(Path(part).is_file() for part in parts(path)):
            return Path(path), source
    except (OSError, ValueError, TypeError):
        pass
    path, origin = _obtain(repository, quant, stop)
    source = f"{origin.name}@{origin.revision}"
    replace_file(note, json.dumps([str(path), source]).encode())
    return path, source


def _split(name: str) -> tuple[str, str | None]:
    if not (match := _NAME.fullmatch(name)):
        raise UsageError(f"hf:{name} is not of the form hf:ORG/REPO or hf:ORG/REPO:QUANT")
    return match[1], match[2]


def _obtain(name: str, quant: str | None, stop: Stop) -> tuple[Path, _Repository]:
    repository = _look_up(name)
    if any(file.endswith(".gguf") for file in repository.files):
        return _download_gguf(repository, quant, stop), repository
    try:
        # Makers publish GGUF files under this name: a smaller download, and nothing to convert.
        ready_made = _look_up(f"{name}-GGUF")
        return _download_gguf(ready_made, quant, stop), ready_made
    except UsageError as error:
        print(f"{error}\nUsing the safetensors of {name} instead.", file=sys.stderr)
    return _convert(repository, quant, stop), repository


def _download_gguf(repository: _Repository, quant: str | None, stop: Stop) -> Path:
    found = choose_gguf(repository.files, quant)
    if not found or (len(found) > 1 and not quant):
        offered = ", ".join(file for file in repository.files if file.endswith(".gguf")) or "none"
        problem = f"has no {quant} file" if quant else "needs a :QUANT to choose a file"
        raise UsageError(f"{repository.name} {problem}; its GGUF files: {offered}")
    first, *_ = [_download(repository, part, stop) for part in parts(min(found, key=len))]
    return first


def _convert(repository: _Repository, quant: str | None, stop: Stop) -> Path:
    from brownout.client.models.checkpoint import Checkpoint
    from brownout.client.models.convert import check_quant, converted

    if "config.json" not in repository.files or not any(f.endswith(".safetensors") for f in repository.files):
        raise UsageError(f"{repository.name} has neither GGUF files nor a safetensors checkpoint")
    check_quant(quant)
    # The small files come first, so that a model that cannot be converted costs no large download.
    config, *_ = [_download(repository, file, stop) for file in _BESIDE_WEIGHTS if file in repository.files]
    checkpoint = Checkpoint(config.parent, repository.name)
    for shard in checkpoint.shards:
        _download(repository, shard, stop)
    return converted(checkpoint, quant, stop)


def _look_up(name: str) -> _Repository:
    from huggingface_hub import model_info

    try:
        info = model_info(name, timeout=30)
    except (OSError, ValueError, httpx2.HTTPError) as error:
        raise _explain(name, error) from error
    return _Repository(name, info.sha or "main", [file.rfilename for file in info.siblings or []])


def _download(repository: _Repository, file: str, stop: Stop) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        """The bar is the only place where a download can be told to stop."""

        def update(self, n: float | None = 1) -> Any:
            stop.check()
            return super().update(n)

    stop.check()
    try:
        return Path(hf_hub_download(repository.name, file, revision=repository.revision, tqdm_class=Bar))
    except (OSError, RuntimeError, httpx2.HTTPError) as error:
        raise _explain(f"{file} of {repository.name}", error) from error


def _explain(what: str, error: BaseException) -> Exception:
    for cause in (error, error.__cause__):
        status = getattr(getattr(cause, "response", None), "status_code", None)
        if status in (401, 403, 404):
            return UsageError(
                f"Hugging Face refused {what} (HTTP {status}): "
                "it does not exist, is blocked on this network, or needs HF_TOKEN."
            )
    return HarnessError(f"cannot get {what} from Hugging Face: {describe(error)}")
