"""The command line."""

import functools
import inspect
import io
import os
import sys
import warnings
from collections.abc import Callable
from typing import Annotated, Any, get_type_hints

import attrs
import typer

from lingprof import _process
from lingprof._cli import catalogue, explain, extract, installation
from lingprof._console import say
from lingprof._errors import LingprofError, LingprofWarning
from lingprof._registry import installed
from lingprof._signature import version


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lingprof {version()}")
        raise typer.Exit


def _root(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Turn texts into a table of handcrafted linguistic features.

    Start with: lingprof extract FOLDER_OR_TABLE -o features.csv
    """


def _with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """The command with the fields of each parameter that is an attrs class as its options."""
    own = inspect.signature(command, eval_str=True).parameters.values()
    groups = {
        p.name: p.annotation
        for p in own
        if isinstance(p.annotation, type) and attrs.has(p.annotation)
    }
    parameters = []
    for parameter in own:
        if parameter.name not in groups:
            parameters.append(parameter.replace(kind=parameter.KEYWORD_ONLY))
            continue
        hints = get_type_hints(parameter.annotation, include_extras=True)
        parameters += [
            inspect.Parameter(
                f.name, parameter.KEYWORD_ONLY, default=f.default, annotation=hints[f.name]
            )
            for f in attrs.fields(parameter.annotation)
        ]

    @functools.wraps(command)
    def spread(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{f.name: given.pop(f.name) for f in attrs.fields(group)})
        command(**given)

    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return spread


def build() -> typer.Typer:
    app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    commands: list[Callable[..., None]] = [extract.extract, catalogue.features, explain.explain]
    commands.append(catalogue.methods)
    commands += [command for plugin in installed().plugins for command in plugin.commands]
    for command in [*commands, installation.plugins]:
        app.command()(_with_groups_spread(command))
    app.add_typer(installation.resources, name="resources")
    return app


def _show_warning(message: Warning | str, *_: Any) -> None:
    say(f"Warning: {message}", "yellow")


def main() -> None:
    _process.dedicated = True
    warnings.simplefilter("once", LingprofWarning)
    warnings.showwarning = _show_warning  # type: ignore[assignment]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        build()(prog_name="lingprof")
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (LingprofError, OSError) as error:
        say(f"Error: {error}", "red")
        sys.exit(2)
