"""Cards, sets of them, patterns, and what is found out about them: audits and verdicts."""
