"""Programmes: their stages, jackpots and files, and the forecast of a night."""
