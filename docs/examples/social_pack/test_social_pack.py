import lingprof
from lingprof import testing


def test_the_family_keeps_the_rules():
    testing.check_family("social")


def test_counts_by_hand():
    post = "@ana Look 👍🏽🇫🇷 at https://example.org/#top #news #1, or write to ana@example.org"
    row = lingprof.Extractor("social").extract_one(post)
    assert [row[f"t_{thing}"] for thing in ("url", "hashtag", "mention", "emoji")] == [1, 1, 1, 2]
