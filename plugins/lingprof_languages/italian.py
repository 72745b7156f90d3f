import regex

from lingprof import Language
from lingprof_languages.connectives import by_kind
from lingprof_languages.spelling import by_parts
from lingprof_languages.stop_words import stop_list

_STRONG = "aeoàèéìíòóùúï"
_GROUP = regex.compile(f"[{_STRONG}iuy]+")
# Two vowels are apart unless one is an unstressed i or u. Spelling shows stress only on a last
# syllable, so the words and endings that stress a weak vowel are listed.
_HIATUS = regex.compile(
    rf"""
      [{_STRONG}] (?=[{_STRONG}]) | (?<=[{_STRONG}u])(?<![qg]u) i (?=[{_STRONG}u])
    | (?: ^(?:m|z|v|sp|p|d|r|s|tr|sc|z)i | (?:er|log|graf|sof|nom|metr|craz|pat|fob|terap|gon)i
        | ^(?:farmac|poliz|poes|bug|mag|allegr|foll|fantas|energ|malatt|armon|melod|compagn|cortes
             |gelos|pazz|teor|categor|garanz|strateg|profez|ferrov|nostalg|iron)i
      ) (?<!^seri)(?<!^materi)(?<!miseri)(?<!arteri)(?<!^feri) (?=[ae]$) (?<!^sci)
    | ^(?:i|mi|zi|di|pi|ri|tri|addi|obli|pendi|brusi|rinvi|invi|avvi|frusci) (?=o$)
    | ^(?:du|tu|su|bu|pru) (?=[aeo]$) | (?<=^pa)(?=ur) | (?<=^ba)(?=ul)
    | ^(?:ri|bi|tri) (?=[aeou].) (?!esc[eo]) | (?<=^vi)(?=al|agg) | (?<=^cl)i(?=e)
    | (?<=[tdnsr])u (?=[ae]|os[oaie]$|it[oaieà]$) (?<!^tu)(?<!^su)(?<!^du)(?<!^pru)
    """,
    regex.VERBOSE,
)


def _rule(word: str) -> int:
    return len(_GROUP.findall(word)) + len(_HIATUS.findall(word))


def split(word: str) -> list[str]:
    """Cut after each elision: dell'anno is dell' + anno."""
    return regex.split(r"(?<=[^\W\d]')(?=[haeiouàèéìòùy\d])", word, flags=regex.IGNORECASE)


ITALIAN = Language(
    "it",
    "Italian",
    models={"spacy": "it_core_news_sm"},
    stop_words=stop_list("it"),
    split=split,
    syllables=by_parts(_rule),
    connectives=by_kind(
        additive="e, ed, anche, inoltre, pure, nonché, in più, per esempio, ad esempio, altresì",
        causal="perché, poiché, siccome, quindi, perciò, dunque, pertanto, infatti, affinché, "
        "dato che, visto che, di conseguenza, a causa di",
        conditional="se, qualora, purché, a meno che, a condizione che, altrimenti",
        contrastive="ma, però, tuttavia, invece, anzi, sebbene, benché, nonostante, eppure, "
        "anche se, al contrario, bensì",
        temporal="poi, quando, mentre, dopo, prima, finché, infine, intanto, appena, in seguito",
    ),
)
