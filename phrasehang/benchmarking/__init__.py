"""Many games: the runner, its workers and clusters, results and plots."""
