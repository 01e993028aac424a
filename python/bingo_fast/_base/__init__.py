"""What every floor above uses: checks, variants, safe writing, text, HTML, plots and progress."""
