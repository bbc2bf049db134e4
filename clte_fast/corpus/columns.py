"""Which columns of a table hold the pair, and whether its first row is a header."""

from collections.abc import Sequence
from dataclasses import dataclass

from clte_fast.corpus.languages import language_of
from clte_fast.errors import DataError

SIDE_NAMES = (
    {"source", "src", "text", "premise", "original", "sourcetext", "srctext", "sentence1", "t1"},
    {"target", "tgt", "trg", "hypothesis", "translation", "targettext", "trgtext", "tgttext",
     "sentence2", "t2"},
)  # fmt: skip

Choice = int | str | None


@dataclass(frozen=True)
class Layout:
    """`columns` are the source's and the target's, from 0."""

    columns: tuple[int, int]
    has_header: bool
    languages: tuple[str, str] | None


def find_layout(
    first_row: Sequence[str],
    where: str,
    choices: tuple[Choice, Choice] = (None, None),
    header: bool | None = None,
    languages: tuple[str, str] | None = None,
) -> Layout:
    """`choices` are the user's: names under a header, or numbers from 1."""
    names = [cell.strip().strip('"').casefold() for cell in first_row]
    codes = [language_of(name) for name in names]
    known = _by_side_name(names) or _by_language(codes, languages)
    if header is None:
        header = known is not None or any(isinstance(choice, str) for choice in choices)
    if not header:
        known = None
    if known is None and choices == (None, None) and len(names) > 2:
        raise DataError(
            f"{where}: {len(names)} columns, but expected `source<TAB>target`; choose two with "
            "--scol and --tcol"
        )

    def column(side: int) -> int:
        choice = choices[side]
        if isinstance(choice, int):
            return choice - 1
        if choice is None:
            return known[side] if known else side
        if choice.casefold() not in names:
            raise DataError(f"{where}: no column is named {choice!r}; found {', '.join(names)}")
        return names.index(choice.casefold())

    source, target = column(0), column(1)
    found = [codes[k] if header and k < len(codes) else None for k in (source, target)]
    return Layout((source, target), header, (found[0], found[1]) if found[0] and found[1] else None)


def _by_side_name(names: list[str]) -> tuple[int, int] | None:
    plain = ["".join(filter(str.isalnum, name)) for name in names]
    source, target = ([k for k, name in enumerate(plain) if name in side] for side in SIDE_NAMES)
    return (source[0], target[0]) if source and target else None


def _by_language(
    codes: list[str | None], languages: tuple[str, str] | None
) -> tuple[int, int] | None:
    if languages and languages[0] != languages[1] and set(languages) <= set(codes):
        return codes.index(languages[0]), codes.index(languages[1])
    # Indonesian's code is far more often the name of a column of identifiers.
    found = [k for k, code in enumerate(codes) if code and (code != "id" or len(codes) == 2)]
    return (found[0], found[1]) if len(found) == 2 and codes[found[0]] != codes[found[1]] else None
