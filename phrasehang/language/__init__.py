"""Letters, people's files, and the language model that is built from them."""
