"""`lingprof plugins` and `lingprof resources`."""

from pathlib import Path
from typing import Annotated

import typer

from lingprof._console import say
from lingprof._display import show
from lingprof._errors import listed
from lingprof._files import cache_folder
from lingprof._registry import Plugin, installed

resources = typer.Typer()


def plugins() -> None:
    """List the installed plugins, any that failed to load, and the presets and options."""
    registry = installed()
    rows = ([p.name, f"{p.distribution} {p.version}", _contents(p)] for p in registry.plugins)
    show(["plugin", "package", "gives"], rows)
    print()
    show(["preset", "description"], ([p.name, p.description] for p in registry.presets.values()))
    print()
    options = registry.options.values()
    show(
        ["option", "default", "description"], ([o.name, o.default, o.description] for o in options)
    )


def _contents(plugin: Plugin) -> str:
    if plugin.failure:
        return f"FAILED: {plugin.failure}"
    names = {
        "families": [family.name for family in plugin.families],
        "patterns": [family.name for family in plugin.patterns],
        "backends": [backend.name for backend in plugin.backends],
        "languages": [language.code for language in plugin.languages],
        "commands": [command.__name__ for command in plugin.commands],
    }
    return "; ".join(f"{kind}: {listed(items, 20)}" for kind, items in names.items() if items)


@resources.callback(invoke_without_command=True)
def _list(context: typer.Context) -> None:
    """List the models and word tables, fetch them ahead of a run, or add a local copy."""
    if context.invoked_subcommand is None:
        rows = (
            [r.name, "yes" if r.location.exists() else "no", r.licence, r.package, r.description]
            for r in installed().resources.values()
        )
        show(["resource", "cached", "licence", "package", "description"], rows)
        say(f"The cache is {cache_folder()}.")


@resources.command()
def fetch(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="Resources' names.")],
) -> None:
    """Fetch resources now, so that later runs need no network."""
    for resource in [installed().resource(name) for name in names]:
        print(resource.path())


@resources.command()
def add(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A resource's name.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Its package, or the data itself.")],
) -> None:
    """Put a local copy of a resource in the cache, if its SHA-256 is the pinned one."""
    print(installed().resource(name).add(file))
