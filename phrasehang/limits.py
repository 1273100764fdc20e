"""Sizes past which input is refused."""

PHRASE_CHARACTERS = 2_000
WORD_LETTERS = 64
ALPHABET_LETTERS = 64
LIST_ENTRIES = 5_000_000
LINE_BYTES = 64 * 1024
TRIES = 64
NAME_CHARACTERS = 40
EXPORTED_ENTRIES = 5_000  # in a lesson's page, or in one language of a site

# In the browser.
WEB_PHRASE_CHARACTERS = 200
UPLOAD_BYTES = 4 * 1024 * 1024
PLAYERS_A_ROOM = 250  # and pupils in a class
ROOMS = 50
CLASSES = 200
LESSONS = 200
LESSON_ENTRIES = 500
PUPILS_A_BROWSER = 5  # who may join one class from it, as from a shared tablet
