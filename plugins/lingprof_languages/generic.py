"""The other languages that spaCy can tokenize. They get every language-independent feature."""

from lingprof import Language
from lingprof_languages.stop_words import stop_list

# Grouped by the Windows code page of their older text files.
_NAMES = {
    "cp1252": """af Afrikaans, am Amharic, bn Bengali, bo Tibetan, ca Catalan, da Danish,
        eu Basque, fi Finnish, fo Faroese, ga Irish, gd Scottish Gaelic,
        gu Gujarati, hi Hindi, ht Haitian Creole, hy Armenian, id Indonesian, is Icelandic,
        kn Kannada, la Latin, lb Luxembourgish, lg Luganda, lij Ligurian, ml Malayalam, mr Marathi,
        ms Malay, nb Norwegian Bokmål, ne Nepali, nl Dutch, nn Norwegian Nynorsk, pt Portuguese,
        sa Sanskrit, si Sinhala, sv Swedish, ta Tamil, te Telugu, ti Tigrinya, tl Tagalog,
        tn Setswana, xx Any language, yo Yoruba""",
    "cp1250": """cs Czech, dsb Lower Sorbian, hr Croatian, hsb Upper Sorbian, hu Hungarian,
        pl Polish, ro Romanian, sk Slovak, sl Slovenian, sq Albanian""",
    "cp1251": """bg Bulgarian, ky Kyrgyz, mk Macedonian, ru Russian, sr Serbian, tt Tatar,
        uk Ukrainian""",
    "cp1253": "el Greek, grc Ancient Greek",
    "cp1254": "az Azerbaijani, kmr Kurmanji, tr Turkish",
    "cp1255": "he Hebrew",
    "cp1256": "ar Arabic, fa Persian, ur Urdu",
    "cp1257": "et Estonian, lt Lithuanian, lv Latvian",
    "cp1258": "vi Vietnamese",
    "cp874": "th Thai",
    "cp932": "ja Japanese",
    "cp949": "ko Korean",
    "gb18030": "zh Chinese",
}
_UNSPACED = ("ja", "th", "zh")


def generic_languages() -> list[Language]:
    entries = [
        (*entry.strip().split(" ", 1), code_page)
        for code_page, names in _NAMES.items()
        for entry in names.split(",")
    ]
    return [
        Language(
            code,
            name,
            stop_words=stop_list(code),
            spaced=code not in _UNSPACED,
            code_page=code_page,
            generic=True,
        )
        for code, name, code_page in sorted(entries)
    ]
