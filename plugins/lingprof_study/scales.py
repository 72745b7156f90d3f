"""The scales whose order everybody knows."""

from collections.abc import Iterable

# From the lowest step on. One in brackets is a step only if some row has it.
_LEVELS = "A1 (A1+) A2 (A2+) B1 (B1+) B2 (B2+) C1 (C1+) C2 (C2+)"
_LETTERS = "F (E) (D-) D (D+) C- C C+ B- B B+ A- A A+"
_WORDS = (
    "low medium high",
    "easy medium hard",
    "easy medium difficult",
    "(beginner) (elementary) intermediate advanced",
)


def known_order(labels: Iterable[str]) -> list[str]:
    """The steps of these labels' scale from their lowest to their highest, or none."""
    spelt = {label.casefold() for label in labels}
    scales = [_LEVELS]
    # Bare letters may as well name groups, and two words need no order.
    scales += [_LETTERS] * any(label.endswith(("+", "-")) for label in spelt)
    scales += _WORDS * (len(spelt) > 2)
    for scale in scales:
        steps = [s.strip("()") for s in scale.split() if s[0] != "(" or s[1:-1].casefold() in spelt]
        used = [i for i, step in enumerate(steps) if step.casefold() in spelt]
        if used and len(used) == len(spelt):
            return steps[used[0] : used[-1] + 1]
    return []
