"""Writing game files. People type them too, so `foreign.game` reads them all."""

from collections.abc import Sequence

from ... import _core
from ..._base.checks import FilePath
from ..._base.disk import replacing


def write_game(path: FilePath, numbers: Sequence[int], stream: Sequence[int]) -> None:
    card = ("%2d %2d %2d %2d %2d\n" * 5) % tuple(_core.Cards(bytes(numbers), "75").cells())
    with replacing(path) as file:
        file.write(f"{card}{' '.join(map(str, stream))}\n".encode())
