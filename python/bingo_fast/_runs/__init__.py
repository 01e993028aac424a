"""Playing many games: what to play, its tasks, and its checkpoints."""
