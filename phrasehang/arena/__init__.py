"""Many games: benchmarks and their reports, the bot protocol, and the three contests."""
