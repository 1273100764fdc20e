"""The cache mends itself, and shows a user's words to nobody else."""

import os
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from phrasehang import cache
from phrasehang.language.arraycache import cached_arrays


def test_it_survives_damage_and_an_unwritable_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PHRASEHANG_HOME", str(tmp_path))
    prepared, values = [], np.arange(90_000).reshape(3, -1).T

    def is_right():
        arrays = cached_arrays(cache.MODELS, "key", lambda: prepared.append(1) or {"a": values})
        return np.array_equal(arrays["a"], values)

    assert is_right() and is_right() and len(prepared) == 1
    path = tmp_path / "cache" / "models" / "key"
    whole = path.read_bytes()
    for damaged in (whole[:400_000] + b"\xff" + whole[400_001:], whole[:-1], whole[:3], b""):
        path.write_bytes(damaged)
        assert is_right()
    monkeypatch.setenv("PHRASEHANG_HOME", str(path / "under a file"))
    assert is_right() and len(prepared) == 6


def test_only_the_newest_files_stay(tmp_path, monkeypatch):
    monkeypatch.setenv("PHRASEHANG_HOME", str(tmp_path))
    for number in range(10):
        assert cache.cached(cache.KERNELS, str(number), lambda: [b"co", b"de"]) == b"code"
    assert len(list(tmp_path.glob("cache/kernels/*"))) == cache.FILES_KEPT[cache.KERNELS]


@pytest.mark.skipif(os.name != "posix", reason="reads POSIX modes")
def test_own_words_are_private_and_remembered_ones_stay_out(cli, write, home, monkeypatch):
    monkeypatch.setattr("phrasehang.language.model.WORTH_CACHING_BYTES", 0)
    (home / "cache" / "models").unlink()
    words = write("\n".join(map("".join, product("abcxyz", repeat=3))))
    before = os.umask(0o022)
    assert cli("learn", "Xyzzy baccy").status == 0
    advice = cli("hint", "X____ _____", "--dictionary", words, "--json").json
    os.umask(before)
    assert advice["phrases"][0]["text"] == "Xyzzy baccy"
    files = list((home / "cache" / "models").iterdir())
    assert not any(path.stat().st_mode & 0o077 for path in [*files, files[0].parent])
    kept = b"".join(map(Path.read_bytes, files)).lower()
    assert b"\nxyz\n" in kept and b"xyzzy" not in kept
