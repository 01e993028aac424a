"""Text, HTML, plots, sheets to print and progress bars."""
