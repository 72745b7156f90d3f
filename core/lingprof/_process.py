"""This process, and how many more a run should start."""

#: Whether this process serves lingprof alone, as the command line and the workers do.
dedicated = False

# A worker takes about as long to start as to parse this many bytes.
_BYTES_PER_WORKER = 1_000_000


def worker_count(size: int, documents: int | None) -> int:
    """As many workers as the cores allow and this many bytes of text repay."""
    from loky import cpu_count

    worth = size // _BYTES_PER_WORKER
    return max(1, min(int(cpu_count()), worth, documents or worth))
