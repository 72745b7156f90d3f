import lingprof
from lingprof import testing


def test_the_backend_keeps_the_rules():
    testing.check_backend("regex")


def test_counts_by_hand():
    row = lingprof.Extractor("t_word,t_sent", backend="regex").extract_one("It isn't far. Go!")
    assert (row["t_word"], row["t_sent"]) == (4, 2)
