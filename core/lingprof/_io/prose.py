"""The prose of text, Markdown, HTML and Word files, with a blank line between paragraphs."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from html.parser import HTMLParser
from xml.etree import ElementTree

from lingprof._clean import MAX_CHARACTERS
from lingprof._errors import TextError
from lingprof._io.source import Source

#: A table's cell with fewer characters is data. A longer one is prose in a frame.
_PROSE_CELL = 100


class _Prose:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._paragraphs: list[str] = []
        self._length = 0
        #: For each open cell, the paragraphs and characters that came before it.
        self._cells: list[tuple[int, int]] = []

    def end_paragraph(self) -> None:
        if text := "".join(self.pieces).strip():
            self._paragraphs.append(text)
            self._length += len(text)
        self.pieces.clear()

    def open_cell(self) -> None:
        self.end_paragraph()
        self._cells.append((len(self._paragraphs), self._length))

    def close_cell(self) -> None:
        self.end_paragraph()
        count, length = self._cells.pop()
        if self._length - length < _PROSE_CELL:
            del self._paragraphs[count:]
            self._length = length

    def text(self) -> str:
        self.end_paragraph()
        return "\n\n".join(self._paragraphs)


_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table ul".split()
)
_NOT_PROSE = frozenset(
    "aside button footer iframe math nav noscript pre rp rt script select style svg template "
    "textarea title xml".split()
)
# These never close, or need not, so nothing could tell where their hiding ends.
_UNCLOSED = frozenset(
    "area br col dd dt embed hr img input li link meta p source td th tr wbr".split()
)


class _Html(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.prose = _Prose()
        #: The element that is being skipped, and how many of its kind are open.
        self._skipped, self._depth = "", 0
        #: For each open table, whether a cell of it is open.
        self._tables: list[bool] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._depth:
            self._depth += tag == self._skipped
            return
        self._boundary(tag)
        given = dict(attrs)
        hidden = "hidden" in given or "display:none" in (given.get("style") or "").replace(" ", "")
        if tag in _NOT_PROSE or (hidden and tag not in _UNCLOSED):
            self._skipped, self._depth = tag, 1
        elif tag == "br":
            self.prose.pieces.append("\n")
        elif tag == "table":
            self._tables.append(False)
        elif tag in ("td", "th") and self._tables:
            self._tables[-1] = True
            self.prose.open_cell()

    def handle_endtag(self, tag: str) -> None:
        if self._depth:
            self._depth -= tag == self._skipped
            return
        self._boundary("tr" if tag == "table" else tag)
        if tag == "table" and self._tables:
            self._tables.pop()

    def _boundary(self, tag: str) -> None:
        if tag in ("td", "th", "tr") and self._tables and self._tables[-1]:
            self._tables[-1] = False
            self.prose.close_cell()
        elif tag in _BLOCKS or tag == "tr":
            self.prose.end_paragraph()

    def handle_data(self, data: str) -> None:
        if not self._depth:
            pieces, text = self.prose.pieces, re.sub(r"[ \t\r\n\f]+", " ", data)
            text = text.lstrip(" ") if pieces and pieces[-1][-1] in " \n" else text
            pieces += [text] if text else []


def _from_html(markup: str) -> str:
    parser = _Html()
    try:
        parser.feed(markup)
        parser.close()
    except AssertionError as error:  # How the parser reports a malformed declaration.
        raise TextError(f"The HTML is malformed at line {parser.getpos()[0]}: {error}.") from None
    return parser.prose.text()


def _plain(source: Source, most: int = MAX_CHARACTERS + 2) -> str:
    # The line end that closes a file is no part of the text's layout.
    text = source.read(most).rstrip("\n\x1a")
    if "\0" in text:
        raise TextError(f"{source.name} holds zero bytes. If it is text, give --encoding.")
    return text


def _html(source: Source) -> str:
    return _from_html(_plain(source, 4 * MAX_CHARACTERS))


def _markdown(source: Source) -> str:
    from markdown_it import MarkdownIt

    text = re.sub(
        r"\A---\n(?=[\w-]+:).*?\n(---|\.\.\.)(\n|\Z)", "", _plain(source), flags=re.DOTALL
    )
    renderer = MarkdownIt(options_update={"maxNesting": 100}).enable(["table", "strikethrough"])
    # An indented paragraph is far likelier to be an essay's than a program's.
    return _from_html(renderer.disable("code").render(text))


_WORD_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Text that was deleted or moved away, text boxes and drawings, and properties.
_WORD_SKIPPED = ("del", "moveFrom", "txbxContent", "drawing", "pict", "pPr", "rt")


def _word(source: Source) -> str:
    prose, skipping, hidden, contents = _Prose(), 0, False, False
    with source.archive() as archive:
        parts = ElementTree.fromstring(archive.read("_rels/.rels"))
        main = [p.get("Target", "") for p in parts if p.get("Type", "").endswith("/officeDocument")]
        with archive.open("".join(main[:1]).lstrip("/")) as file:
            for event, element in ElementTree.iterparse(file, ("start", "end")):
                space, _, tag = element.tag.rpartition("}")
                value = next(iter(element.attrib.values()), "")
                if "wordprocessingml" not in space:
                    continue
                if tag in _WORD_SKIPPED:
                    skipping += 1 if event == "start" else -1
                elif tag == "pStyle" and skipping == 1:
                    contents = re.fullmatch(r"TOC\d", value) is not None
                elif skipping:
                    continue
                elif tag == "tc":
                    (prose.open_cell if event == "start" else prose.close_cell)()
                elif event == "start":
                    hidden = (
                        value not in ("0", "false") if tag == "vanish" else hidden and tag != "r"
                    )
                elif tag == "p":
                    prose.end_paragraph()
                    contents = False
                    element.clear()
                elif not (hidden or contents):
                    prose.pieces.append(
                        element.text or "" if tag == "t" else _WORD_CHARACTERS.get(tag, "")
                    )
    return prose.text()


DOCUMENTS: Mapping[str, Callable[[Source], str]] = {
    **dict.fromkeys((".txt", ".text"), _plain),
    **dict.fromkeys((".md", ".markdown"), _markdown),
    **dict.fromkeys((".html", ".htm"), _html),
    ".docx": _word,
}
