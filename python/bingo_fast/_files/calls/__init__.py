"""Logs of calls: a file for each shape, and `log` to choose between them."""
