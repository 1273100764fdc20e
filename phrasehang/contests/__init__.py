"""The bot protocol, and the Factual, Nerdery and Hangbot contests."""
