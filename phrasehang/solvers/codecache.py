"""Where compiled kernels are kept."""

from phrasehang.storage import cache_folder


def has_compiled_code() -> bool:
    return any(cache_folder().glob("kernels/*/checksum"))
