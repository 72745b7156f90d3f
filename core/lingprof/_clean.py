"""Cleaning: what happens to a text before any backend sees it."""

import re
import unicodedata
from typing import Literal, TypeAlias

import attrs

from lingprof._errors import TextError

Lines: TypeAlias = Literal["wrap", "sentence", "paragraph"]

MAX_CHARACTERS = 50_000_000

_STRAIGHT = {**dict.fromkeys("‘’‚‛", "'"), **dict.fromkeys("“”„‟", '"')}
_INVISIBLE = dict.fromkeys("\ufeff\u00ad\u200b\u2060", "")
_REPLACEMENTS = _STRAIGHT | _INVISIBLE
_REPLACED = re.compile(f"[{''.join(_REPLACEMENTS)}]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE_END = re.compile("\r\n?|[\x85\u2028]")
# Holds the place of ignored text. Cleaning removes this character, so no text contains it.
_GAP = "\u200b"
_LAYOUT = re.compile(f"[\\s{_GAP}]{{2,}}|[^\\S ]|{_GAP}")


@attrs.frozen
class Text:
    """A cleaned text, cut into passages that no sentence crosses."""

    passages: list[str]
    opens_paragraph: list[bool]
    #: Each run of white space other than one plain space, at its offset in `" ".join(passages)`.
    spaces: list[tuple[int, str]]


def normalize(text: str) -> str:
    """NFC, straight quotes, no invisible characters and one kind of line end."""
    if text.isascii():
        return _LINE_END.sub("\n", text) if "\r" in text else text
    text = _REPLACED.sub(lambda match: _REPLACEMENTS[match[0]], text)
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", text))


def ends_paragraph(space: str, lines: Lines) -> bool:
    return space.count("\n") >= (1 if lines == "paragraph" else 2) or "\u2029" in space


def ends_passage(space: str, lines: Lines) -> bool:
    return ends_paragraph(space, lines) or (lines == "sentence" and "\n" in space)


def clean(text: str, lines: Lines = "wrap", ignore: re.Pattern[str] | None = None) -> Text:
    if len(text) > MAX_CHARACTERS:
        raise TextError(f"The text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if not text.isascii() and (broken := _SURROGATE.search(text)):
        raise TextError(f"The text is not valid Unicode: a lone surrogate at {broken.start()}.")
    text = normalize(text)
    if ignore:
        text = ignore.sub(lambda match: _GAP if match[0] else "", text)
    if text.isprintable() and "  " not in text:
        passage = text.strip(" ")
        return Text([passage], [True], []) if passage else Text([], [], [])
    return _split(text, lines)


def _split(text: str, lines: Lines) -> Text:
    result = Text([], [], [])
    pieces: list[str] = []
    opens = True
    position = length = 0

    def close_passage() -> None:
        if passage := "".join(pieces).strip(" "):
            result.passages.append(passage)
            result.opens_paragraph.append(opens)
        pieces.clear()

    for match in _LAYOUT.finditer(text):
        piece = text[position : match.start()]
        piece = piece if length else piece.lstrip(" ")
        position = match.end()
        pieces.append(piece)
        length += len(piece)
        runs = [run for run in match[0].split(_GAP) if run]
        result.spaces.extend((length, run) for run in runs if run != " ")
        if not runs or not length:
            continue
        pieces.append(" ")
        length += 1
        if any(ends_passage(run, lines) for run in runs):
            close_passage()
            opens = any(ends_paragraph(run, lines) for run in runs)
    pieces.append(text[position:])
    close_passage()
    return result
