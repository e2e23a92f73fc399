"""In: a game's folder. Out: its editions, each with its rules, paper and labels."""
