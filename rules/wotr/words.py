"""The two sides as the subject of a sentence."""


def does(side: str, verb: str) -> str:
    """ "Shadow draws", but "The Free Peoples draw"."""
    if side == "free":
        return f"The Free Peoples {verb}"
    first, space, rest = verb.partition(" ")
    return f"Shadow {first}{'es' if first.endswith('s') else 's'}{space}{rest}"
