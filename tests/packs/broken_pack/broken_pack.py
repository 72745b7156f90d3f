"""A pack that goes wrong in the way that the environment variable FAULT names."""

import os

import lingprof

FAULT = os.environ.get("FAULT", "import")

if FAULT == "import":
    import a_library_that_is_missing  # noqa: F401

rival = lingprof.Family("rival")
rival.count(lambda tokens: tokens.every, key="t_word" if FAULT == "clash" else "t_rival")


@lingprof.hookimpl(specname="lingprof_famlies" if FAULT == "hook" else None)
def lingprof_families():
    return [rival]
