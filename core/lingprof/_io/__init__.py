"""Reading corpora from files, and writing tables to them."""
