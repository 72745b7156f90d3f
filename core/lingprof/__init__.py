"""lingprof turns texts into a table of handcrafted linguistic features."""

import importlib
from typing import TYPE_CHECKING

from lingprof._annotations import Annotations
from lingprof._arrays import Array, Floats, Ints, Mask, changes, climb, offsets, owners, ranges
from lingprof._backend import Annotator, Backend, Setup
from lingprof._batch import Batch
from lingprof._catalogue import search_features
from lingprof._console import printable, progress
from lingprof._display import format_cell
from lingprof._download import download
from lingprof._errors import LingprofError, LingprofWarning, TextError, listed, unknown, warn
from lingprof._family import Family
from lingprof._feature import Feature
from lingprof._files import digest, replacing
from lingprof._hooks import Preset, hookimpl
from lingprof._jit import jit
from lingprof._language import Language
from lingprof._methods import Methods, methods
from lingprof._numbers import MISSING, is_numeric, read_numbers
from lingprof._options import WRITTEN_WORDS, Option
from lingprof._patterns import Found, Learner, PatternFamily
from lingprof._phrases import Phrases
from lingprof._plain import Item, Unit
from lingprof._process import worker_count
from lingprof._resource import Resource
from lingprof._rows import Rows, Spaces, Tokens, Words, cached
from lingprof._signature import Signature, check_signature, features_of, plain_options
from lingprof._signature import version as _version
from lingprof._stored import stored_arrays
from lingprof._strings import Strings
from lingprof._task import Task
from lingprof._tree import Nodes, Tree
from lingprof._units import Units
from lingprof._universal import (
    ENTITY_TYPES,
    PARTS_OF_SPEECH,
    RELATIONS,
    entities_of,
    entity_type,
    is_universal,
    likely_entity_types,
)
from lingprof._written import fold

if TYPE_CHECKING:
    from lingprof._corpus import Corpus, column_named
    from lingprof._extractor import Extractor, extract, select_features
    from lingprof._io.read import join_labels, read, read_table
    from lingprof._io.write import OUTPUT_FORMATS, check_output, read_signature, write_table
    from lingprof._transformer import FeatureTransformer
    from lingprof._vectorizer import PatternVectorizer
    from lingprof._wordtable import WordTable, read_word_table

# These import Polars or scikit-learn, which plugins and `lingprof --help` should not wait for.
_LAZY = {
    "join_labels": "_io.read",
    "OUTPUT_FORMATS": "_io.write",
    "column_named": "_corpus",
    "select_features": "_extractor",
    "read_table": "_io.read",
    "write_table": "_io.write",
    "check_output": "_io.write",
    "Corpus": "_corpus",
    "Extractor": "_extractor",
    "extract": "_extractor",
    "FeatureTransformer": "_transformer",
    "PatternVectorizer": "_vectorizer",
    "WordTable": "_wordtable",
    "read_word_table": "_wordtable",
    "read": "_io.read",
    "read_signature": "_io.write",
}

__all__ = [
    "ENTITY_TYPES",
    "MISSING",
    "OUTPUT_FORMATS",
    "PARTS_OF_SPEECH",
    "RELATIONS",
    "WRITTEN_WORDS",
    "Annotations",
    "Annotator",
    "Array",
    "Backend",
    "Batch",
    "Corpus",
    "Extractor",
    "Family",
    "Feature",
    "FeatureTransformer",
    "Floats",
    "Found",
    "Ints",
    "Item",
    "Language",
    "Learner",
    "LingprofError",
    "LingprofWarning",
    "Mask",
    "Methods",
    "Nodes",
    "Option",
    "PatternFamily",
    "PatternVectorizer",
    "Phrases",
    "Preset",
    "Resource",
    "Rows",
    "Setup",
    "Signature",
    "Spaces",
    "Strings",
    "Task",
    "TextError",
    "Tokens",
    "Tree",
    "Unit",
    "Units",
    "WordTable",
    "Words",
    "cached",
    "changes",
    "check_output",
    "check_signature",
    "climb",
    "column_named",
    "digest",
    "download",
    "entities_of",
    "entity_type",
    "extract",
    "features_of",
    "fold",
    "format_cell",
    "hookimpl",
    "is_numeric",
    "is_universal",
    "jit",
    "join_labels",
    "likely_entity_types",
    "listed",
    "methods",
    "offsets",
    "owners",
    "plain_options",
    "printable",
    "progress",
    "ranges",
    "read",
    "read_numbers",
    "read_signature",
    "read_table",
    "read_word_table",
    "replacing",
    "search_features",
    "select_features",
    "stored_arrays",
    "unknown",
    "warn",
    "worker_count",
    "write_table",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return _version()
        if name == "testing":
            return importlib.import_module("lingprof.testing")
        if name not in _LAZY:
            raise AttributeError(f"module 'lingprof' has no attribute {name!r}")
        return getattr(importlib.import_module(f"lingprof.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
