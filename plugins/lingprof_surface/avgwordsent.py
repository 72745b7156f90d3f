from lingprof import Family

avgwordsent = Family(
    "avgwordsent",
    "Lengths of sentences and words.",
    branch="surface",
    source="Lee and Lee 2023",
)

for key, count, per, definition in [
    ("a_word_ps", "t_word", "t_sent", "Words per sentence."),
    ("a_char_ps", "t_char", "t_sent", "Characters per sentence."),
    ("a_char_pw", "t_char", "t_word", "Characters per word."),
    ("a_syll_ps", "t_syll", "t_sent", "Syllables per sentence."),
    ("a_syll_pw", "t_syll", "t_word", "Syllables per word."),
    ("a_stopword_ps", "t_stopword", "t_sent", "Stop words per sentence."),
    ("a_stopword_pw", "t_stopword", "t_word", "Stop words per word."),
]:
    avgwordsent.ratio(key, count, per, definition=definition)
