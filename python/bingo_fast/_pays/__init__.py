"""Pay tables for fixed-odds bingo: their rows, their odds and their reports."""
