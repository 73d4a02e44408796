"""Seeded damage to a good file, of the kinds that an editor, a script or a bad disk does."""

import copy
import re

NUMBERS = [0, 1, -1, 2, 255, 10**4, 2**31, 2**32 - 1, 2**63, 10**30, 10**400]
VALUES = [*NUMBERS, 0.0, -0.5, 1e-320, 1e308, "", "x", "\ud800", "\x1b", None, True, [], {}, [[]]]
_WORD = re.compile(rb"[\w.]+")
_MARKS = b"\0\n\r \"'\\[]{}(),:=-*/%.\xff\xc3"


def mutated_bytes(content, draw):
    for _ in range(draw.choice([1, 1, 2, 4])):
        start = draw.randint(0, len(content))
        stop = start + draw.choice([0, 1, 1, 3, 40])
        words = list(_WORD.finditer(content))
        match draw.randrange(6):
            case 0:
                new = b""
            case 1:
                new = bytes([draw.choice(_MARKS)]) * draw.choice([1, 1, 1, 2, 2000])
            case 2:
                new = content[draw.randint(0, len(content)) :][: draw.choice([5, 40])]
            case kind if words:
                start, stop = draw.choice(words).span()
                new = b"%d" % draw.choice(NUMBERS) if kind == 3 else draw.choice(words)[0]
            case _:
                new = b"0"
        content = content[:start] + new + content[stop:]
    return content


def mutated_json(value, draw):
    """Still JSON, so that it gets past the parser. Each key is as likely as each other."""
    holder = copy.deepcopy([value])
    places = {}
    _add_places(holder, "", places)
    owner, key = draw.choice(places[draw.choice(sorted(places))])
    kind = draw.randrange(5)
    if kind == 0 and owner is not holder:
        del owner[key]
    elif kind == 1 and isinstance(owner[key], list | str):
        owner[key] *= draw.choice([0, 2])
    else:
        alike = [each for each in VALUES if type(each) is type(owner[key])]
        owner[key] = draw.choice(alike if alike and kind > 2 else VALUES)
    return holder[0]


def _add_places(owner, path, places):
    for key in owner if isinstance(owner, dict) else range(len(owner)):
        own = f"{path}.{key}" if isinstance(key, str) else f"{path}[]"
        places.setdefault(own, []).append((owner, key))
        if isinstance(owner[key], dict | list):
            _add_places(owner[key], own, places)
