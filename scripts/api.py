"""Prints docs/api.md from the signatures and docstrings of the installed package."""

import ast
import dataclasses
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import bingo_fast as bf

HEAD = """\
# API

<!-- To renew this page: python scripts/api.py > docs/api.md -->

Every public name of `import bingo_fast as bf`. A count may be a whole float, such as `1e6`, and a
quantile's `q` an array. A figure that does not apply is `None`. Cards, sets, patterns, programmes
and results compare with `==`. See also [errors](errors.md)."""
# A class comes after the call that makes it.
TOPICS = {
    "Cards": "BingoCard BingoSim Bingo CardSet Audit Verdict Pattern draw NEVER",
    "Odds and games": "odds Odds PlayerOdds estimate Estimate simulate Simulation",
    "Your own statistic": "measure Games Measurement",
    "Money": "Programme Game Stage Pack Jackpot JackpotOdds Forecast Season Referee split_prize "
    "PayTable PayOdds",
    "Files, reports and errors": "audit_files read_calls read_words read_players Report BingoError",
}
NAMES = " ".join(TOPICS.values()).split()
# The others come from our calls, so their constructors are private.
MADE_BY_USERS = {
    *("Bingo", "BingoCard", "BingoSim", "CardSet", "Game", "Games", "Jackpot", "Pack"),
    *("PayTable", "Programme", "Referee", "Stage"),
}
LIKE_ODDS = (bf.Estimate, bf.Simulation)
OPERATORS = {
    "__len__": "len(self)",
    "__getitem__": "self[key]",
    "__add__": "self + other",
    "__or__": "self | other",
    "__and__": "self & other",
    "__eq__": "self == other",
}


def markdown(docstring: str | None, name: str) -> str:
    """A paragraph is one line, and a section such as `Args:` is a list."""
    if not docstring:
        sys.exit(f"{name} has no docstring")
    paragraphs = []
    for paragraph in inspect.cleandoc(docstring).split("\n\n"):
        if re.match(r"(Args|Attributes):\n", paragraph):
            items = re.findall(r"(?ms)^    (\w+): (.*?)(?=^    \w|\Z)", paragraph)
            paragraphs.append("\n".join(f"- `{key}`: {joined(text)}" for key, text in items))
        else:
            paragraphs.append(joined(paragraph))
    return "\n\n".join(paragraphs)


def joined(text: str) -> str:
    return " ".join(text.split())


def signature(name: str, function: Any) -> str:
    """Without the types, but for a result that has a section here."""
    whole = inspect.signature(function)
    given = (it for it in whole.parameters.values() if it.name != "self")
    bare = inspect.Signature([it.replace(annotation=it.empty) for it in given])
    result = getattr(whole.return_annotation, "__name__", whole.return_annotation)
    return f"{name}{bare}" + (f" -> {result}" if result in bf.__all__ else "")


def notes_on_attributes(owner: Any) -> dict[str, str]:
    """Python keeps no docstring that follows an assignment, so they come from the source."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(owner)))
    body = tree.body[0].body if inspect.isclass(owner) else tree.body
    notes = {}
    for line, following in pairwise(body):
        match line, following:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(note))),
            ):
                notes[name] = note
    return notes


def members(cls: type) -> dict[str, Any]:
    """Its own public ones, with any operator that says what it does. A field has no value."""
    fields = (
        [it.name for it in dataclasses.fields(cls)]
        if dataclasses.is_dataclass(cls)
        else getattr(cls, "_fields", ())
    )
    found = dict.fromkeys(name for name in fields if not name.startswith("_"))
    for name in dir(cls):
        member = inspect.getattr_static(cls, name)
        is_public = not name.startswith("_") and not hasattr(builtin_base(cls), name)
        if is_public or (name in OPERATORS and inspect.isfunction(member) and member.__doc__):
            found.setdefault(name, member)
    return found


def builtin_base(cls: type) -> type:
    return next(base for base in cls.__mro__ if base.__module__ == "builtins")


def member_item(cls: type, name: str, member: Any) -> str:
    if name in OPERATORS:
        shown, docstring = OPERATORS[name], member.__doc__
    elif isinstance(member, bool | tuple | None):
        shown, docstring = name, notes_on_attributes(cls).get(name)
        if docstring is None and member is not None:
            return f"- `{name} = {member!r}`"
    else:
        shown, docstring = name, inspect.getdoc(method := getattr(cls, name))
        if callable(method):
            is_static = getattr(method, "__self__", None) is cls or isinstance(member, staticmethod)
            shown = signature(f"{cls.__name__}.{name}" if is_static else name, method)
    text, *arguments = markdown(docstring, f"{cls.__name__}.{name}").split("\n- ")
    return "\n  - ".join([f"- `{shown}`: {joined(text)}", *arguments])


def class_section(cls: type) -> Iterator[str]:
    name = cls.__qualname__
    arguments = inspect.signature(cls).parameters if name in MADE_BY_USERS else {}
    yield f"### {name}"
    if arguments:
        yield f"`{signature(name, cls)}`"
    yield markdown(cls.__doc__, name)
    found = members(cls)
    inner = [member for member in found.values() if inspect.isclass(member)]
    items = {
        key: member_item(cls, key, member)
        for key, member in found.items()
        if not inspect.isclass(member) and not (member is None and key in arguments)
    }
    if arguments and dataclasses.is_dataclass(cls):
        yield "Its arguments are its attributes" + (", and it has:" if items else ".")
    elif "Args:" in str(cls.__doc__):
        yield "It has:"
    if cls in LIKE_ODDS:
        of_odds = [member_item(bf.Odds, *each) for each in members(bf.Odds).items()]
        shared = [key for key, item in items.items() if item in of_odds]
        yield f"As on {link('Odds')}, it has {', '.join(f'`{key}`' for key in shared)}. And:"
        items = {key: item for key, item in items.items() if key not in shared}
    if items:
        yield "\n".join(items.values())
    for each in inner:
        yield from class_section(each)


def link(name: str) -> str:
    """A function and a class may differ only in case, and the second heading then gets a 1."""
    earlier = NAMES[: NAMES.index(name)]
    suffix = "-1" if name.lower() in map(str.lower, earlier) else ""
    return f"[`{name}`](#{name.lower()}{suffix})"


def page() -> Iterator[str]:
    if unlisted := set(bf.__all__) ^ set(NAMES):
        sys.exit(f"TOPICS and bingo_fast.__all__ differ in {sorted(unlisted)}")
    yield HEAD
    yield "\n".join(
        f"- {topic}: {', '.join(map(link, it.split()))}" for topic, it in TOPICS.items()
    )
    for topic, names in TOPICS.items():
        yield f"## {topic}"
        for name in names.split():
            if inspect.isclass(thing := getattr(bf, name)):
                yield from class_section(thing)
            elif callable(thing):
                yield from (f"### {name}", f"`{signature(name, thing)}`")
                yield markdown(thing.__doc__, name)
            else:
                yield from (f"### {name}", f"`{name} = {thing!r}`")
                yield markdown(notes_on_attributes(bf).get(name), name)


if __name__ == "__main__":
    sys.stdout.buffer.write(("\n\n".join(page()) + "\n").encode())
