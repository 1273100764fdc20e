"""Optional dependencies."""

from importlib.util import find_spec

from phrasehang.errors import PhrasehangError

MODULES = {
    "plot": ("matplotlib",),
    "cluster": ("distributed",),
    "gym": ("gymnasium",),
    "languages": ("wordfreq",),
    "neural": ("torch", "transformers"),
    "web": ("babel", "httptools", "httpx", "segno", "starlette", "uvicorn", "xlsxwriter"),
}


def require_extra(extra: str) -> None:
    missing = [module for module in MODULES[extra] if find_spec(module) is None]
    if missing:
        raise PhrasehangError(
            f"this needs {', '.join(missing)}: in the phrasehang folder, "
            f'run pip install ".[{extra}]"'
        )
