"""A text with the words behind a feature marked, for a terminal or a notebook."""

from __future__ import annotations

import html
from collections.abc import Iterator

import attrs
import polars as pl
from rich.text import Text

from lingprof._console import printable


@attrs.frozen(eq=False, repr=False)
class Highlight:
    #: The cleaned text.
    text: str
    #: Its rows of `Extractor.explain`.
    words: pl.DataFrame

    def _pieces(self) -> Iterator[tuple[str, str]]:
        """The text in pieces, each with what marks it, or with ""."""
        label = pl.format("{} {}", "feature", pl.col("value").round(3)).str.join(", ")
        spans = self.words.group_by("start", "end").agg(label).sort("start", "end")
        position = 0
        for start, end, title in spans.iter_rows():
            if start >= position and end > start:
                yield self.text[position:start], ""
                yield self.text[start:end], title
                position = end
        yield self.text[position:], ""

    def __repr__(self) -> str:
        return printable("".join(f"[{p}]" if title else p for p, title in self._pieces()))

    def __rich__(self) -> Text:
        pieces = [(printable(p), "bold reverse" if title else "") for p, title in self._pieces()]
        return Text.assemble(*pieces)

    def _repr_html_(self) -> str:
        pieces = ((html.escape(piece), html.escape(title)) for piece, title in self._pieces())
        marked = (f'<mark title="{title}">{p}</mark>' if title else p for p, title in pieces)
        return f'<p class="tex2jax_ignore mathjax_ignore">{"".join(marked)}</p>'
