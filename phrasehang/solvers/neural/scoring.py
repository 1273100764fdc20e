"""A causal language model's chances for many texts at once.

The texts are merged into a trie, which the model reads as one sequence under a mask that shows each
token only its ancestors. A shared start is then read once.

Rounding depends on a pass's shape and on its threads. So a request alone decides how it is split
into passes, each pass runs on one thread, and no score is carried from one request to another.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from functools import lru_cache, partial
from math import ceil
from typing import TYPE_CHECKING

import numpy as np
import torch

from phrasehang.errors import InputError
from phrasehang.language.tables import Float32s
from phrasehang.solvers.neural.layers import halve_linear_layers

if TYPE_CHECKING:
    from transformers import Cache, PreTrainedModel, PreTrainedTokenizerBase

Tokens = tuple[int, ...]

# Each pass reads all the weights, so a small trie is not worth splitting.
MOST_IN_ONE_PASS = 64
MOST_IN_TWO_PASSES = 512
# Only the processor has been tested, so any other device must be asked for.
DEVICE_VARIABLE = "PHRASEHANG_DEVICE"


def starts_of(text: Tokens) -> Iterator[Tokens]:
    """The nodes of the trie that must be read to score a text: all its starts but itself."""
    return (text[:end] for end in range(1, len(text)))


@contextmanager
def one_thread() -> Iterator[None]:
    """This also keeps torch's own pool of threads, which a fork would break, from starting."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def _extensible(cache: Cache) -> Cache:
    """A copy that shares the tensors, as a pass replaces them with longer ones."""
    longer = copy(cache)
    longer.layers = list(map(copy, cache.layers))
    return longer


class Scores(dict[Tokens, Float32s]):
    """For each start of a text, the log chance of every token that may follow."""

    def of(self, text: Tokens) -> float:
        """The text's log chance, given its first token."""
        return sum(float(self[start][text[len(start)]]) for start in starts_of(text))


class LanguageModel:
    """For one caller at a time."""

    def __init__(self, network: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        self._network, self._tokenizer = network.requires_grad_(False), tokenizer
        self._device = os.environ.get(DEVICE_VARIABLE) or "cpu"
        with one_thread():
            if self._device == "cpu":
                halve_linear_layers(network)
            network.float()
        self._after = lru_cache(maxsize=8)(self._read_examples)
        self._word_tokens: dict[str, Tokens] = {}

    def tokens(self, text: str) -> Tokens:
        """A user's text is only ever text, even where it spells a special token."""
        return tuple(
            self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
        )

    def tokens_of_words(self, words: Sequence[str]) -> list[Tokens]:
        """As each is after another word. Some tokenizers treat the start of a text differently."""
        if new := [word for word in words if word not in self._word_tokens]:
            encoded = self._tokenizer([f"a {word}" for word in new], add_special_tokens=False)
            skip = len(self.tokens("a"))
            for word, tokens in zip(new, encoded["input_ids"], strict=True):
                self._word_tokens[word] = tuple(tokens[skip:])
        return [self._word_tokens[word] for word in words]

    def read(self, examples: str, texts: Iterable[Tokens]) -> Scores:
        """Read each text as if it followed `examples`."""
        if self._device != "cpu" and self._network.device.type == "cpu":
            self._move_to_device()
        nodes = sorted({start for text in texts for start in starts_of(text)})
        passes = 1 if len(nodes) <= MOST_IN_ONE_PASS else 2 * ceil(len(nodes) / MOST_IN_TWO_PASSES)
        size = ceil(len(nodes) / passes)
        parts = [nodes[first : first + size] for first in range(0, len(nodes), size)]
        pool = ThreadPoolExecutor(os.cpu_count(), initializer=torch.set_num_threads, initargs=(1,))
        with one_thread(), pool:
            read = pool.map(partial(self._read_nodes, self._after(examples)), parts)
            return Scores(zip(nodes, (row for rows in read for row in rows), strict=True))

    def check(self) -> None:
        """Raises `ValueError` unless it scores texts in a trie as it does one by one."""
        examples = "One.\n"
        texts = [self.tokens("It is a cold day."), self.tokens("It was so dark.")]
        if not all(texts):
            raise ValueError("its tokenizer is missing")
        start = tuple(self._tokenizer.encode(examples))
        nodes = sorted({start for text in texts for start in starts_of(text)})
        with one_thread():
            together = self._read_nodes(self._read_examples(examples), nodes)[-1]
            alone = self._network(torch.tensor([start + nodes[-1]])).logits[0, -1].log_softmax(-1)
        if not np.allclose(together, alone.numpy(), atol=0.01):
            raise ValueError("its attention cannot be given a mask in the shape of a tree")

    def _move_to_device(self) -> None:
        """Not at loading: a worker that is forked after a GPU has been used cannot use it."""
        try:
            torch.nn.Module.to(self._network, self._device)
        except Exception as error:  # each kind of device refuses in its own way
            raise InputError(
                f"{DEVICE_VARIABLE} is {self._device!r}, which torch cannot use here"
            ) from error

    def _read_examples(self, examples: str) -> Cache:
        tokens = torch.tensor([self._tokenizer.encode(examples)], device=self._network.device)
        cache: Cache = self._network.base_model(tokens, use_cache=True).cache
        return cache

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def _read_nodes(self, examples: Cache, nodes: Sequence[Tokens]) -> Float32s:
        """`nodes` are a run of a sorted trie, so only the first one's ancestors are missing."""
        ancestors = list(starts_of(nodes[0]))
        nodes, before = [*ancestors, *nodes], examples.get_seq_length()
        row_of = {node: row for row, node in enumerate(nodes)}
        mask = np.full((len(nodes), before + len(nodes)), np.finfo(np.float32).min, np.float32)
        mask[:, :before] = 0
        for row, node in enumerate(nodes):
            if len(node) > 1:
                mask[row] = mask[row_of[node[:-1]]]
            mask[row, before + row] = 0
        on_device = partial(torch.tensor, device=self._network.device)
        logits = self._network(
            on_device([[node[-1] for node in nodes]]),
            position_ids=on_device([[before + len(node) - 1 for node in nodes]]),
            attention_mask=on_device(mask[None, None]),
            cache=_extensible(examples),
        ).logits
        rows: Float32s = logits[0, len(ancestors) :].log_softmax(-1).cpu().numpy()
        return rows
