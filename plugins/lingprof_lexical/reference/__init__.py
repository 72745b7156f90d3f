"""A reference corpus: the user's own texts as a yardstick for others."""
