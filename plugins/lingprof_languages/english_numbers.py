"""The syllables of a number as it is said in American English."""

import re

# zero to nineteen, then twenty to ninety by tens.
_SMALL = [2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 3, 1, 2, 2, 2, 2, 3, 2, 2]
_TENS = [0, 0, 2, 2, 2, 2, 2, 3, 2, 2]
# Hundred, thousand, million, billion and trillion have two syllables each.
_SCALE = 2
_MOST_DIGITS = 15


def number_syllables(number: str) -> int:
    """1984 is read as a year, 3.50 as three point five zero, 007 digit by digit."""
    digits = number.rstrip("stndrh'")
    ending = number[len(digits) :]
    if ":" in digits:
        # 10:00 is "ten", and 10:05 "ten oh five".
        hours, *rest = digits.split(":")
        return number_syllables(hours) + sum(_second_half(part) for part in rest)
    whole, *decimals = digits.split(".")
    total = _year(whole) if _is_year(whole) and not decimals else _whole(whole.replace(",", ""))
    total += sum(1 + _spelt(part) for part in decimals)
    if ending in ("st", "nd", "rd", "th"):
        # Only second, twentieth, thirtieth and so on are longer than their cardinals.
        total += bool(re.search(r"(?<!1)2$|[2-9]0$", digits))
    return total


def _is_year(digits: str) -> bool:
    return re.fullmatch(r"1[1-9]\d\d|20[1-9]\d", digits) is not None


def _year(digits: str) -> int:
    return _below_thousand(int(digits[:2])) + (_second_half(digits[2:]) or _SCALE)


def _second_half(digits: str) -> int:
    if len(digits) != 2 or not digits.isdigit():
        return number_syllables(digits)
    return _below_thousand(int(digits)) + (0 < int(digits) < 10)


def _whole(digits: str) -> int:
    if int(digits[0]) == 0 or len(digits) > _MOST_DIGITS:
        return _spelt(digits)
    *groups, last = map(int, f"{int(digits):,}".split(","))
    return sum(_below_thousand(n) + _SCALE for n in groups if n) + _below_thousand(last)


def _below_thousand(n: int) -> int:
    if n >= 100:
        return _SMALL[n // 100] + _SCALE + _below_thousand(n % 100)
    if n >= 20:
        return _TENS[n // 10] + _below_thousand(n % 10)
    return _SMALL[n] if n else 0


def _spelt(digits: str) -> int:
    return sum(_SMALL[int(digit)] for digit in digits if digit != ",")
