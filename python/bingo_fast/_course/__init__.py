"""`BingoSim` and `Bingo`, the two course exercises."""
