"""The syntax branch: parts of speech."""

from lingprof import Family, hookimpl
from lingprof_syntax.partofspeech import avgpartofspeech, partofspeech


@hookimpl
def lingprof_families() -> list[Family]:
    return [partofspeech, avgpartofspeech]
