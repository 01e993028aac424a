"""How wide a browser will set a character, in a font that it chooses itself."""

import unicodedata

# Helvetica and Arial are no wider than this, even in bold.
_ASCII = {
    **dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZ&w", 0.78),
    **dict.fromkeys("abcdeghknopqsuvxyz0123456789#$*+<=>?_~", 0.62),
    **dict.fromkeys(" !\"'(),-./:;I[]fijlrt", 0.4),
}
# A letter of each script, by the first word of its Unicode name. With these, 99 words in 100 are
# narrower in Arial or Noto Sans than we allow for. A cell's margin or a second line takes the rest.
_SCRIPTS = {
    **dict.fromkeys(("CYRILLIC", "GREEK"), 0.64),
    **dict.fromkeys(("ARABIC", "HEBREW", "THAI"), 0.7),
    **dict.fromkeys(("DEVANAGARI", "GUJARATI", "GURMUKHI", "GEORGIAN"), 0.78),
    **dict.fromkeys(("ARMENIAN", "BENGALI", "ETHIOPIC"), 0.86),
    **dict.fromkeys(("MALAYALAM", "MYANMAR", "TAMIL"), 1.18),
}
_NARROW_SIGNS = ("DEVANAGARI", "BENGALI", "GUJARATI", "GURMUKHI")  # Their vowels are one stroke.
_WIDE_LETTERS = (
    "\u0436\u043c\u0444\u0448\u0449\u044b\u044e\u0459\u045a\u03c9\u0633\u0634\u0635\u0636"
)
WIDEST, _SYMBOL = 1.05, 1.3


def width_in_a_browser(char: str) -> float:
    """For a size of 1. It errs on the wide side."""
    category = unicodedata.category(char)
    if category in ("Mn", "Cf"):  # It stands over or under its letter, or only joins two.
        return 0.0
    if width := _ASCII.get(unicodedata.normalize("NFD", char)[0]):
        return width
    script = unicodedata.name(char, "").partition(" ")[0]
    if script not in _SCRIPTS or char.lower() in _WIDE_LETTERS:
        return WIDEST if category[0] in "LM" or char < "\u2190" else _SYMBOL
    if category == "Mc" and script in _NARROW_SIGNS:
        return 0.5 * _SCRIPTS[script]
    return _SCRIPTS[script] * (1.25 if category == "Lu" else 1)
