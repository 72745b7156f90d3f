def by_kind(**kinds: str) -> dict[str, list[str]]:
    """Lists of connectives, from strings in which commas keep them apart."""
    return {kind: phrases.split(", ") for kind, phrases in kinds.items()}
