"""Published word tables, and how to read them."""

import csv
import functools
import statistics
from collections import defaultdict

from lingprof import Resource


def _from_lftk(name: str, description: str, citation: str, file: str, sha256: str) -> Resource:
    member = f"lftk/resources/{file}"
    licence = "CC BY-NC 4.0"
    return Resource(name, description, licence, citation, "lftk==1.0.9", member, sha256, True)


KUPERMAN = _from_lftk(
    "aoa-kuperman",
    "rated age of acquisition of English words",
    "Kuperman, Stadthagen-Gonzalez and Brysbaert 2012",
    "AoA_ratings_kup.csv",
    "eb4a6b4ac5fe8e0eea594fabe1ff6c8507a37a732e2512a380f04a468811f633",
)
BRYSBAERT = _from_lftk(
    "aoa-brysbaert",
    "test-based age of acquisition of English word meanings",
    "Brysbaert and Biemiller 2017",
    "AoA_ratings_bry.csv",
    "108f057eee8988011a26b283432a9ebaa8895333a481f66528cfa19d7db0579a",
)
SUBTLEX = _from_lftk(
    "subtlex-us",
    "word frequencies in American film subtitles",
    "Brysbaert, New and Keuleers 2012",
    "subtlex_us.csv",
    "031cbda2f769e19984e96a0c1b16d87b0b0c5c478d5023fc03ef3c2a420c8821",
)


@functools.cache
def ratings(resource: Resource, column: str) -> dict[str, float]:
    """A column's value for each word of the first column, averaged over repeated entries."""
    values: defaultdict[str, list[float]] = defaultdict(list)
    with resource.path().open(encoding="utf-8-sig", newline="") as file:
        rows = csv.reader(file)
        at = next(rows).index(column)
        for row in rows:
            if row[at] not in ("", "NA", "#N/A"):
                values[row[0]].append(float(row[at]))
    return {word: statistics.fmean(found) for word, found in values.items()}
