"""Counts an English word's syllables from its spelling alone."""

import re
import unicodedata

_C = "[bcdfghjklmnpqrstvwxz]"
# A y between vowels, the u of qu and the u of guess are consonants.
_GLIDE = re.compile(r"(?<=[aeou])y(?=[aiou]|e(?!s?$|d$))|^y(?=[aeiou])|(?<=q)u|(?<=g)u(?=[aeiy].)")
_VOWELS = re.compile("[aeiouyé]+")

_SILENT = re.compile(
    rf"""
      (?<=[^aeiouyé]) (?<!{_C}[lr]) e $                                    # make, but table
    | (?<=ll|rl|wl|rr) e s? $                                              # belle, bizarre
    | (?<=[^aeiouyécgsxz]) (?<!{_C}[lr]) (?<![cs]h) e s $                  # makes, but boxes
    | (?<=[^aeiouyétd]) (?<!{_C}[lr]) e d $ | (?<=ll|rl|wl|rr) e d $       # walked, but wanted
    | (?<=g) ue s? $ | (?<=g) ued $                                        # league
    | (?<=[aeiouy]{_C}) e (?=(?:ly|ful+y?|less(?:ly|ness)?|ness|ments?|some|wise|ty)$)
    | (?<=[aeiouy][nrdl][cgsv]) e (?=(?:ly|ful+y?|less(?:ly|ness)?|ness|ments?)$)
    | (?<=ic) a (?=lly$)
    """,
    re.VERBOSE,
)
# The e that ends the first half of a compound: lifeboat, somewhere, horseman.
_COMPOUND = re.compile(
    rf"""
      (?<=[^aeiou][aiouy][kmpvzcdft]) e (?=[bfhkpw][aeiouylr]|m[ae]n$)
    | (?<=[^aeiou][aiou][nlrs]) e (?=[bfhkw][aeiouylr]|m[ae]n$)
    | (?: (?<=^some|^home|^fire|^life|^time|^base|^line|^side|^care|^fore|^safe|^wide)
        | (?<=^house|^horse|^stone|^white|^grave|^space|^where|^there) )
      (?!st|n[^u])(?={_C}+[aeiouy])
    """,
    re.VERBOSE,
)
# Vowels that stand together but are said apart, and consonants that are a syllable.
_EXTRA = re.compile(
    r"""
      (?<![cgst]) (?<!ll|sh) i(?=a) | (?<=[cgst]) i(?=at|a$|as$)(?<!ssi)   # media, but social
    | (?<![cgstx]) (?<!ll|sh) (?<!av) i(?=o) (?!(?<=ni)o[nr]) | (?<=[cgst]) i(?=o(?![nu]))
    | i(?=u) | (?<=[^aeiou]) y(?=[aiou]) | [aeiou](?=ings?$|ingly$|is[mt]) # radium, trying
    | (?<=[^aeiou]) i(?=e(?:rs?|st)$)(?<=....) | (?<![ct]) (?<!fr) i(?=en[tc]) | i(?=et)
    | (?<=^sc)i(?=e) | (?<=[^aeiou])y(?=e[rn])
    | u(?=a) | u(?=o) | u(?=e[nlt]) | u(?=i[dn]|ity|itio)                  # actual, fluent, ruin
    | (?<![cgp]) e(?=o) | ^ge(?=o[^r]) | (?<=..[^aeiouy]) e(?=as?$|ans$) | (?<=cr)e(?=at[eio])
    | ^re(?=a[cl][^hms]|a[pfs]{2}|in[^sd]|u|e[nlmvx]) | ^pre(?=[ei]) | ^co(?=e|inc|o[pr]|al[ie])
    | o(?=e[mt]) | a(?=o[st])
    | (?<=[aeiouy])(?:s|th)(?=ms?$) | ^mc | (?<=[bcdfgkpstz])l(?=ings?$)
    | (?<=[^aeou])i(?=re[sd]?$)
    """,
    re.VERBOSE,
)


def syllables_by_rule(word: str) -> int:
    """One syllable for each group of vowels, less the silent ones, plus those said apart."""
    marked = unicodedata.normalize("NFD", word)
    diaereses = len(re.findall("(?<=[aeo])[eio]\u0308", marked))
    marked = re.sub("e\u0301(?=e?s?$)", "é", marked)
    word = _GLIDE.sub("w", re.sub("[^a-zé]", "", marked))
    count = len(_VOWELS.findall(word)) + len(_EXTRA.findall(word)) + diaereses
    silent = {match.end() for rule in (_SILENT, _COMPOUND) for match in rule.finditer(word)}
    return max(count - len(silent), 1)
