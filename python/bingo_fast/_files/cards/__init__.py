"""Card files: a file for each shape, `readings` to choose between them, and `file` to begin."""
