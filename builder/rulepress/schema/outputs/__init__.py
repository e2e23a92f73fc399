"""The keys that shape one kind of output: art, cards, handouts, print and sheets."""
