"""Writes the pages that come from the plugins' own records."""

from pathlib import Path

import lingprof
from lingprof._registry import installed

NOTICE = "<!-- Written by docs/generate.py. Change the records, not this page. -->"


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in row)} |" for row in lines)


def describe(feature: lingprof.Feature) -> list[str]:
    needs = sorted({need.partition(":")[0].replace("_", " ") for need in feature.needs})
    needs += [r.name + " (restricted)" * r.restricted for r in feature.resources]
    formula = f" `{feature.formula}`" if feature.formula else ""
    languages = ", ".join(sorted(feature.languages or ["any"]))
    definition = feature.definition + formula
    return [f"`{feature.key}`", definition, languages, ", ".join(needs), feature.source]


def features() -> str:
    families = [f for plugin in installed().plugins if plugin.built_in for f in plugin.families]
    members = {family.name: lingprof.search_features(family=family.name) for family in families}
    parts = ["# Features", NOTICE, "[Values](values.md) defines words, sentences and syllables."]
    index = [[f"[{f.name}](#{f.name})", f.branch, str(len(members[f.name]))] for f in families]
    parts.append(table(["Family", "Branch", "Features"], index))
    for family in families:
        header = ["Key", "Definition", "Languages", "Needs", "Source"]
        rows = list(map(describe, members[family.name]))
        parts += [f"## {family.name}", family.description, table(header, rows)]
    return "\n\n".join(parts) + "\n"


PAGES = {"features.md": features}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), "utf-8")
