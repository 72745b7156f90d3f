import lingprof

shouting = lingprof.Family("shouting", branch="surface")


@shouting.count
def t_shout(words):
    """Number of words in capitals."""
    return words.form.matches("[A-Z]{2,}")


@shouting.derive
def a_shout_pw(t_shout, t_word):
    """Words in capitals per word."""
    return t_shout / t_word


def greet():
    """Say hello."""
    print("hello")


@lingprof.hookimpl
def lingprof_families():
    return [shouting]


@lingprof.hookimpl
def lingprof_presets():
    return [lingprof.Preset("loudness", "Another tool's names.", {"CAPS": "t_shout"})]


@lingprof.hookimpl
def lingprof_languages():
    return [lingprof.Language("cy", "Welsh", syllables=lambda word: 2)]


@lingprof.hookimpl
def lingprof_commands():
    return [greet]
