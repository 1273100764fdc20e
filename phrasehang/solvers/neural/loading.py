"""A language model from a folder or from Hugging Face's hub.

The hub is asked only for a model that is absent. Only safetensors weights are read, and no code
that comes with a model is run.
"""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import transformers
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, LocalEntryNotFoundError
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES

from phrasehang.errors import InputError, PhrasehangError, excerpt
from phrasehang.solvers.neural.scoring import LanguageModel, one_thread

CONFIGURATION = "config.json"
WEIGHTS = "model*.safetensors"
FILES = ["*.json", "merges.txt", "tokenizer.model", WEIGHTS]
IN_SUBFOLDERS = "*/*"
LONGEST_NAME = 100

log = logging.getLogger(__name__)
_loading = threading.Lock()

os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # or each forked worker gets a warning


def language_model(name: str) -> LanguageModel:
    with _loading:
        return _language_model(name)


@lru_cache(maxsize=1)
def _language_model(name: str) -> LanguageModel:
    with _quietly():
        folder = Path(name).expanduser()
        if folder.is_dir():
            return _load(folder, name)
        # A download that was cut short leaves a folder that does not load.
        with suppress(LocalEntryNotFoundError, HFValidationError, InputError):
            return _load(_snapshot(name, FILES, offline=True), name)
        return _load(_download(name), name)


@contextmanager
def _quietly() -> Iterator[None]:
    """Each fault is reported in a line of our own."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity(logging.CRITICAL)
    transformers.logging.disable_progress_bar()
    try:
        yield
    finally:
        transformers.logging.set_verbosity(verbosity)
        transformers.logging.enable_progress_bar()


def _snapshot(name: str, files: list[str], offline: bool = False) -> Path:
    folder = snapshot_download(
        name, allow_patterns=files, ignore_patterns=IN_SUBFOLDERS, local_files_only=offline
    )
    return Path(folder)


def _download(name: str) -> Path:
    shown = excerpt(name, LONGEST_NAME)
    try:
        _check_kind(_snapshot(name, [CONFIGURATION]), name)
        files = snapshot_download(
            name, allow_patterns=FILES, ignore_patterns=IN_SUBFOLDERS, dry_run=True
        )
        if not any(Path(file.filename).match(WEIGHTS) for file in files):
            raise InputError(f"{shown} has no safetensors weights, the only kind that is read")
        if size := sum(file.file_size or 0 for file in files if file.will_download):
            log.info("Downloading the language model %s (once; %.0f MB)...", name, size / 1e6)
            transformers.logging.enable_progress_bar()
        return _snapshot(name, FILES)
    except InputError:
        raise
    except Exception as error:
        refusal = error if isinstance(error, HfHubHTTPError) else error.__cause__
        if isinstance(error, HFValidationError) or (
            isinstance(refusal, HfHubHTTPError) and refusal.response.status_code in (401, 403, 404)
        ):
            raise InputError(
                f"no folder, and no open model on Hugging Face's hub, is called {shown}"
            ) from error
        raise PhrasehangError(
            f"cannot download the language model {shown}; check the network and the disk, or "
            f"give --lm a folder ({_first_line(error.__cause__ or error)})"
        ) from error
    finally:
        transformers.logging.disable_progress_bar()


def _check_kind(folder: Path, name: str) -> None:
    shown = excerpt(name, LONGEST_NAME)
    try:
        kinds = AutoConfig.from_pretrained(folder, trust_remote_code=False).architectures or []
    except Exception as error:
        raise InputError(
            f"{shown} has no {CONFIGURATION} of a model that transformers can run by itself"
        ) from error
    if kinds and not set(kinds) & set(MODEL_FOR_CAUSAL_LM_MAPPING_NAMES.values()):
        raise InputError(f"{shown} is not a causal language model, but a {excerpt(kinds[0])}")


def _load(folder: Path, name: str) -> LanguageModel:
    shown = excerpt(name, LONGEST_NAME)
    _check_kind(folder, name)
    if not any(folder.glob(WEIGHTS)):
        raise InputError(f"{shown} has no safetensors weights, the only kind that is read")
    try:
        with one_thread():
            network, report = AutoModelForCausalLM.from_pretrained(
                folder,
                dtype="auto",  # as stored: widening every layer at once would double the memory
                use_safetensors=True,
                trust_remote_code=False,
                output_loading_info=True,
            )
        if report["missing_keys"]:
            raise ValueError("some of its weights are missing")
        model = LanguageModel(
            network, AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        )
        model.check()
    except MemoryError:
        raise
    except Exception as error:
        raise InputError(f"cannot use the language model {shown}: {_first_line(error)}") from error
    return model


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__
