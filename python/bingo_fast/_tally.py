"""Pickles of a `Simulation` from release 0.1 look for these classes here: see `_earlier`."""

from ._results.tally import Kept, Setup, Tally

__all__ = ["Kept", "Setup", "Tally"]
