"""The options that the analyses' commands share, and the way from a result to its outputs."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import attrs
from typer import Option

import lingprof
from lingprof import cli

if TYPE_CHECKING:
    from lingprof_study.result import Result

_SHOWN_ROWS = 20


def option(help: str, metavar: str, *names: str, **more: Any) -> Any:
    return Option(*names, help=help, metavar=metavar, rich_help_panel="Analysis", **more)


Target = Annotated[str, option("The column, or feature, to explain.", "COLUMN", "--target", "-t")]
Order = Annotated[str | None, option("The labels from lowest to highest.", "A,B")]
Kind = Annotated[
    str | None, option("`numeric`, `ordered` or `unordered`; by default the values decide.", "TYPE")
]
Group = Annotated[
    str | None, option("Rows with one value here, such as an author, belong together.", "COLUMN")
]
Patterns = Annotated[
    str | None,
    Option(
        help="Pattern families, such as `word_ngrams,cfg`. `-f none` leaves the features out.",
        metavar="A,B",
        rich_help_panel="Features",
    ),
]
Keep = Annotated[int | None, option("The most predictors; for `families`, from each.", "N")]
Folds = Annotated[int, option("Folds of cross-validation.", "N", min=2)]
Seed = Annotated[int, option("The seed of all that is random.", "N", min=0)]
Table = Annotated[Path | None, cli.output("Write the main table: .csv, .xlsx, .tex and others.")]


@attrs.frozen
class Outputs:
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Write an HTML page with figures and methods.")
    ] = None
    save: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Write the tables as CSV and LaTeX, and the figures as SVG."),
    ] = None

    def run(
        self,
        source: cli.Files,
        analysis: Callable[..., Result],
        output: Path | None,
        *others: Path | None,
        suffixes: Sequence[str] = (),
    ) -> Result:
        """Check the outputs, run the analysis on the input and its options, and deliver the result.

        `others` are further inputs. `suffixes` are given for an output that is a model.
        """
        from lingprof_study import plots

        settings = source.how() | (source.settings() if isinstance(source, cli.Parsing) else {})
        with source.paths() as paths:
            more = [path for path in [*others, settings.get("labels")] if path and path.is_file()]
            inputs = [*source.files(paths), *more]
            if output:
                lingprof.check_output(
                    output, inputs, suffixes or [*lingprof.OUTPUT_FORMATS, ".tex"]
                )
            if self.report:
                lingprof.check_output(self.report, inputs, [".html", ".htm"])
            if self.report or self.save:
                plots.require()
            result = analysis(paths, **settings)
        for note in result.notes:
            cli.say(note)
        if output and result.model:
            result.model.save(output)
        elif output:
            result.write(output)
        if self.report:
            result.report(self.report)
        if self.save:
            for path in filter(Path.exists, result.files(self.save)):
                lingprof.check_output(path, inputs, [path.suffix])
            result.save(self.save)
        if result.brief is not None and sys.stdout.isatty():
            cli.show_table(result.brief, _SHOWN_ROWS)
        elif not output or result.model or sys.stdout.isatty():
            cli.show_table(result.table, _SHOWN_ROWS)
        cli.say(result.summary)
        for path in filter(None, (output, self.report, self.save)):
            cli.say(f"Wrote {path}.")
        return result
