"""The generators of docs/random-stream.md, from NumPy's Philox and plain integers."""

import numpy as np

WORD = 2**64 - 1


def xoshiro(seed, purpose, block, index, variant):
    # NumPy's Philox adds 1 to the counter before its first block.
    counter = (block | index << 64 | purpose << 128 | variant << 192) - 1
    a, b, c, d = map(int, np.random.Philox(counter=counter % 2**256, key=seed).random_raw(4))
    while True:
        total = (a + d) & WORD
        yield ((total << 23 | total >> 41) + a) & WORD
        shifted = b << 17 & WORD
        c, d = c ^ a, d ^ b
        a, b, c, d = a ^ d, b ^ c, c ^ shifted, (d << 45 | d >> 19) & WORD
