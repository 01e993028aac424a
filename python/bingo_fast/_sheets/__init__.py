"""Sheets to print. `layout` places everything, and `html` and `pdf` draw what it placed."""
