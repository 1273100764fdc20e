"""The short codes that people read out or type: those of rooms, lessons, classes and pupils."""

import secrets

# No vowels, so that a code spells no word, and nothing that is misread on a projector.
SYMBOLS = "BCDFGHJKMNPQRTVWXYZ346789"
ROOM_LENGTH, LESSON_LENGTH, CLASS_LENGTH, PUPIL_LENGTH = 6, 8, 9, 10


def new_code(length: int) -> str:
    return "".join(secrets.choice(SYMBOLS) for _ in range(length))
