"""Hangman as Gymnasium environments, which importing this package registers."""

from phrasehang.extras import require_extra

require_extra("gym")

import gymnasium  # noqa: E402

from phrasehang.gym.text import move_in, prompt_for  # noqa: E402

__all__ = ["move_in", "prompt_for"]

gymnasium.register("Hangman-v0", "phrasehang.gym.arrays:ArrayEnv")
gymnasium.register("HangmanText-v0", "phrasehang.gym.text:TextEnv")
