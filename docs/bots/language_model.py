"""An example bot that asks a language model. It needs the `gym` and `neural` extras.

A small model seldom keeps to the form of a reply, so this bot starts the reply itself, and plays
the untried letter that the model finds likeliest to come next.

    phrasehang bench --pack food --clues --games 10 --jobs 1 --strategy docs/bots/language_model.py
"""

import os
from string import ascii_lowercase

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from phrasehang import Board
from phrasehang.gym import prompt_for

NAME = os.environ.get("HANGMAN_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")  # or a folder
tokenizer = AutoTokenizer.from_pretrained(NAME)
model = AutoModelForCausalLM.from_pretrained(NAME, dtype=torch.float32)
TOKENS = {letter: tokenizer.convert_tokens_to_ids(letter) for letter in ascii_lowercase}


def guess(board: Board) -> str:
    chat = [{"role": "user", "content": prompt_for(board)}]
    text = tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True)
    tokens = tokenizer(text + "My guess is [", return_tensors="pt", add_special_tokens=False)
    with torch.inference_mode():
        scores = model(**tokens).logits[0, -1]
    untried = [letter for letter in TOKENS if letter not in board.guessed]
    return max(untried, key=lambda letter: float(scores[TOKENS[letter]]))
