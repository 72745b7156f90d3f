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
        parts += [f"## {family.name}", family.description, *[table(header, rows)] * bool(rows)]
    patterns = [f for plugin in installed().plugins if plugin.built_in for f in plugin.patterns]
    rows = [[f"`{f.name}`", f.definition, f.source] for f in patterns]
    parts += ["## Patterns", "These have an open vocabulary; see [Patterns](patterns.md)."]
    parts.append(table(["Family", "Counts", "Source"], rows))
    return "\n\n".join(parts) + "\n"


def languages() -> str:
    registry = installed()
    described = [item for item in registry.languages.values() if not item.generic]
    others = [item for item in registry.languages.values() if item.generic]
    families = [f for plugin in registry.plugins if plugin.built_in for f in plugin.families]

    def extent(family: lingprof.Family, language: lingprof.Language) -> str:
        whole = len(lingprof.search_features(family=family.name))
        part = len(lingprof.search_features(family=family.name, language=language.code))
        return "all" if part == whole else f"{part} of {whole}" if part else ""

    shown = [*described, registry.language("xx")]
    rows = [["Default spaCy model", *(item.models.get("spacy", "") for item in shown)]]
    rows += [[f.name, *(extent(f, item) for item in shown)] for f in families]
    frequent = [x for x in others if lingprof.search_features(family="frequency", language=x.code)]
    parts = [
        "# Languages",
        NOTICE,
        "The features of each family that are defined for a language. The backend must also give "
        "the annotations that they need: for German trees, that means Stanza.",
        table(["", *(item.name for item in shown)], rows),
        "## Other languages",
        "These get the last column, and the features that use stop words unless marked with *. "
        "Without a published spaCy model, give `--model blank`, Stanza or a treebank. One that "
        "needs a segmenter is refused until it is installed. A plugin can describe any in full.",
        ", ".join(f"{x.name} (`{x.code}`){'' if x.stop_words else '*'}" for x in others) + ".",
        f"Word frequencies exist for {', '.join(item.name for item in frequent)}.",
    ]
    return "\n\n".join(parts) + "\n"


PAGES = {"features.md": features, "languages.md": languages}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), "utf-8")
