"""The record that describes a language to every backend and family."""

from collections.abc import Callable, Mapping, Sequence, Set

import attrs

from lingprof._resource import Resource

#: What a feature can need from the language rather than from the backend.
ABILITIES = ("stop_words", "syllables", "connectives")


@attrs.frozen(eq=False)
class Language:
    """What lingprof knows of a language. Give all but the code and the name by keyword."""

    code: str
    name: str
    #: The default model of each backend, by the backend's name.
    models: Mapping[str, str] = attrs.field(factory=dict)
    #: Loads the stop words, in lower case.
    stop_words: Callable[[], Set[str]] | None = None
    #: The parts to look up for a contraction that the stop list lacks: "won't" is will + not.
    expand: Callable[[str], Sequence[str]] | None = None
    #: Cuts a string that holds an apostrophe or hyphen into words: "l'eau" is l' + eau.
    split: Callable[[str], Sequence[str]] | None = None
    #: The number of syllables in a lower-case word.
    syllables: Callable[[str], int] | None = None
    #: The files that `syllables` reads.
    syllable_resources: Sequence[Resource] = ()
    #: Linking words and phrases by kind: additive, causal, conditional, contrastive, temporal.
    connectives: Mapping[str, Sequence[str]] | None = None
    #: False for scripts without spaces, whose words are a segmenter's tokens.
    spaced: bool = True
    #: The encoding of this language's text files when they are not Unicode.
    code_page: str = "cp1252"
    #: True for a bare description that yields to any other with the same code.
    generic: bool = False

    def lacks(self, needs: Set[str]) -> list[str]:
        """Which of these needs the language would have to meet, and cannot."""
        return [name for name in ABILITIES if name in needs and getattr(self, name) is None]
