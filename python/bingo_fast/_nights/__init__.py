"""Programmes: their records and files, their forecasts and seasons, and the report of those."""
