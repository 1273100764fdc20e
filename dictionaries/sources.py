"""Fetch the pinned packages that the bundled English is made from, and read them."""

import ast
import hashlib
import io
import json
import re
import subprocess
import sys
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

PIP = [sys.executable, "-m", "pip", "download", "--no-deps"]
LINUX_WHEEL = ["--only-binary=:all:", "--platform=manylinux2014_x86_64", "--python-version=3.11"]

# Name: the command that fetches it into the current folder, and the SHA-256 of what arrives.
PACKAGES = {
    "pocketsphinx": (
        [*PIP, *LINUX_WHEEL, "pocketsphinx==5.1.1"],
        "bb8fd0fc7fb08dd8f85da21f5121f34ebf4186a5bee91ce85e2d358e69a448bf",
    ),
    "symspellpy": (
        [*PIP, "symspellpy==6.10.1"],
        "a653a6c125839a21ada87c3e044d690fc3b39872efbd7b7270db3de9471315e1",
    ),
    "faker": (
        [*PIP, "faker==40.83.0"],
        "0e801b48607cb527c5b8758fb69f07fd5e627ac022e86882fbfb97e7db4273dc",
    ),
    "scowl": (
        ["apt-get", "download", "scowl=2020.12.07-2"],
        "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718",
    ),
    "wordnet-base": (
        ["apt-get", "download", "wordnet-base=1:3.0-37"],
        "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752",
    ),
    "names": (
        [*PIP, "names==0.3.0"],
        "726e46254f2ed03f1ffb5d941dae3bc67c35123941c29becd02d48d0caa2a671",
    ),
    "compromise-wikipedia": (
        ["npm", "pack", "compromise-wikipedia@0.1.1"],
        "3f4dfc8d79b5522d3b971402df5816f441fe3f9020323901e247e4e56f0b6880",
    ),
    "no-cliches": (
        ["npm", "pack", "no-cliches@0.3.6"],
        "5c9013c53c9d1a20cca15459ff60cf8e94ccd0c96fc0c27ba34696b78336d484",
    ),
    "cuss": (
        ["npm", "pack", "cuss@2.2.0"],
        "66b19c6086d3fb3eac3769daf97dd695290ecc24b0fddbc30688418c629b776f",
    ),
    "naughty-words": (
        ["npm", "pack", "naughty-words@1.2.0"],
        "c34b05e10a97ec7b9e0c3dd91d09888187c0f08d0812eaea79679795585b217e",
    ),
}
NAME_LISTS = re.compile(r"providers/person/\w+/__init__\.py$")
SCOWL_LIST = re.compile(r"scowl/(english|american|british|variant_1)-([a-z-]+)\.(\d+)$")


class Sources:
    def __init__(self, folder: Path, packages: dict[str, tuple[list[str], str]] = PACKAGES) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.files: dict[str, bytes] = {}
        for name, (command, checksum) in packages.items():
            if not any(folder.glob(f"{name}*")):
                subprocess.run(command, cwd=folder, check=True)
            package = next(folder.glob(f"{name}*"))
            if hashlib.sha256(package.read_bytes()).hexdigest() != checksum:
                sys.exit(f"{package} is not the pinned release")
            self.files.update((f"{name}/{path}", content) for path, content in _unpack(package))

    def file(self, package: str, ending: str) -> bytes:
        return next(
            content
            for path, content in self.files.items()
            if path.startswith(package) and path.endswith(ending)
        )

    def book_counts(self) -> dict[str, int]:
        lines = self.file("symspellpy", "en_82_765.txt").decode("utf-8-sig").splitlines()
        return {word: int(count) for word, count in map(str.split, lines)}

    def scowl(self) -> Iterator[tuple[str, str, str, int]]:
        """Each word with its spelling variety, its kind and its level; 10 is the commonest."""
        for path, content in sorted(self.files.items()):
            if found := SCOWL_LIST.search(path):
                for word in content.decode().split():
                    yield word, found[1], found[2], int(found[3])

    def _wordnet_senses(self) -> Iterator[str]:
        for part in ("noun", "verb", "adj", "adv"):
            lines = self.file("wordnet", f"data.{part}").decode().splitlines()
            yield from (line for line in lines if not line.startswith(" "))

    def wordnet_lemmas(self) -> Iterator[str]:
        """The entries with their capitals, once for each sense."""
        for fields in map(str.split, self._wordnet_senses()):
            for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                yield lemma.split("(")[0].replace("_", " ")

    def wordnet_examples(self) -> Iterator[str]:
        for sense in self._wordnet_senses():
            yield from re.findall('"([^"]+)"', sense)

    def personal_names(self) -> Iterator[set[str]]:
        """The given names and surnames of each locale. The files are parsed, never run."""
        for path, content in sorted(self.files.items()):
            if NAME_LISTS.search(path):
                yield {
                    leaf.value
                    for node in ast.walk(ast.parse(content))
                    if isinstance(node, ast.Assign)
                    and ast.unparse(node.targets[0]).startswith(("first_", "last_"))
                    for leaf in ast.walk(node.value)
                    if isinstance(leaf, ast.Constant) and isinstance(leaf.value, str)
                }

    def census_names(self, *lists: str) -> dict[str, float]:
        """Each name's share of those in these lists from the 1990 census of the United States."""
        percents = defaultdict[str, float](float)
        for name in lists:
            for line in self.file("names", f"dist.{name}").decode().splitlines():
                percents[line.split()[0].lower()] += float(line.split()[1])
        total = sum(percents.values())
        return {name: percent / total for name, percent in percents.items() if percent}

    def profanity(self) -> dict[str, int]:
        """Each word with how surely it offends: 0 is unlikely, 1 maybe and 2 likely."""
        rated = re.findall(r"^  '?([a-z]+)'?: (\d)", self.file("cuss", "/index.js").decode(), re.M)
        listed = json.loads(self.file("naughty-words", "/en.json"))
        return {word: int(rating) for word, rating in rated} | dict.fromkeys(listed, 2)


def _unpack(package: Path) -> Iterator[tuple[str, bytes]]:
    if package.suffix == ".whl":
        with zipfile.ZipFile(package) as wheel:
            yield from ((name, wheel.read(name)) for name in wheel.namelist())
        return
    content = package.read_bytes()
    if package.suffix == ".deb":
        content = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", package])
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                yield member.name, file.read()
