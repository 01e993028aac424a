"""Files of words: lists to deal from, and logs of calls. Every cell is text, even "12"."""
