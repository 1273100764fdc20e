"""The names that people give themselves in a room or a class."""

from collections.abc import Iterable

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.language.letters import PLAIN, LetterRules, visible_name
from phrasehang.language.offensive import is_offensive_name


def checked_name(
    text: str, taken: Iterable[str], letters: LetterRules = PLAIN, is_trusted: bool = False
) -> str:
    """One that can stand on a projector beside the others. The host's own choice `is_trusted`."""
    name = text if len(text) > limits.PHRASE_CHARACTERS else visible_name(text)
    if not name:
        raise Refusal("Type a name first.")
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal("That name is too long.")
    if not is_trusted and is_offensive_name(name, letters):
        raise Refusal("Please choose another name.")
    if name.casefold() in (other.casefold() for other in taken):
        raise Refusal("Someone here has that name already.")
    return name
