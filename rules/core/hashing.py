"""Hashes of the words at an address: a quick one for search, and a sure one for the solver."""

from ..jit import compiled
from ..jit.primitives import mix_words, random_bits, word_at

_SUM_MASK = (1 << 62) - 1


@compiled
def hash_words(address: int, count: int) -> int:
    key = 0
    for pair in range(count >> 1):
        place = address + 16 * pair
        # The shift keeps the compiler from vectorising the loop, which is ten times slower.
        key ^= key >> 1 ^ mix_words(word_at(place), word_at(place + 8), pair + 1)
    if count & 1:
        key ^= mix_words(word_at(address + 8 * (count - 1)), 0, count)
    return random_bits(key, 1)


@compiled
def hash_words_twice(address: int, count: int) -> tuple[int, int]:
    """Two 62-bit hashes, the first never 0. Every word is mixed in full, which is slower, since a
    collision that costs search one simulation would spoil a proof."""
    key = check = 0
    for offset in range(0, 8 * count, 8):
        word = word_at(address + offset)
        if word:
            bits = random_bits(word, offset)
            key, check = key ^ bits, (check + (bits >> 1)) & _SUM_MASK
    return key | 1, check
