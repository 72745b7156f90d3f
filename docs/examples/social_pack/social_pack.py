"""Features of social-media posts."""

import regex

import lingprof

social = lingprof.Family("social", "Addresses, hashtags, mentions and emoji.", branch="surface")


@social.count
def t_url(tokens):
    """Number of web addresses."""
    return tokens.form.matches(r"(https?://|www\.)\S+")


@social.each(integer=True)
def t_hashtag(unit):
    """Number of hashtags: a # that follows no letter, and then a word with a letter."""
    return len(regex.findall(r"(?<![\w/&])#\d*[^\W\d]\w*", unit.text))


@social.each(integer=True)
def t_mention(unit):
    """Number of mentions: an @ that follows no letter, and then a name."""
    return len(regex.findall(r"(?<![\w/])@\w+", unit.text))


EMOJI = regex.compile(r"\p{Emoji_Presentation}|\p{Emoji}\uFE0F")


@social.each(integer=True)
def t_emoji(unit):
    """Number of emoji. A flag, a family or a hand with a skin tone is one."""
    return sum(bool(EMOJI.match(sign)) for sign in regex.findall(r"\X", unit.text))


for thing in ("url", "hashtag", "mention", "emoji"):
    social.ratio(f"a_{thing}_pw", f"t_{thing}", "t_word", definition=f"t_{thing} per word.")


@lingprof.hookimpl
def lingprof_families():
    return [social]
