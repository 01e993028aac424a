"""The short code of a card set. It is on paper that users keep, so it may never change."""

from .. import _core

# No vowels, so that it spells nothing, and no two characters that look alike.
_ALPHABET = "23456789CDFGHJKMNPQRTVWX"
_LENGTH = 6
_CHUNK = 2**16


def digest_of(cards: _core.Cards) -> str:
    """The SHA-256 of the numbers, a byte each."""
    from hashlib import sha256

    digest = sha256()
    for first in range(0, len(cards), _CHUNK):
        digest.update(cards.numbers(first, min(first + _CHUNK, len(cards))))
    return digest.hexdigest()


def code_of(digest: str) -> str:
    number, base = int(digest, 16), len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(_LENGTH))
