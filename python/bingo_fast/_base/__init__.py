"""What every floor above uses: checks, variants, words, safe writing and progress."""
