"""Which columns of a table hold the pair, and whether its first row is a header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from clte_fast.corpus.languages import find_languages, language_of
from clte_fast.errors import DataError, UsageError

SIDE_NAMES = (
    {"source", "src", "text", "premise", "original", "sentence1", "t1"},
    {"target", "tgt", "trg", "hypothesis", "translation", "sentence2", "t2"},
)
# What may follow the name of a side or a language: source_text, SourceSentence, "en segment".
FILLER = re.compile(r"(?<=\w\w)[\s_.-]*(text|sentence|segment|sent)$")

Choice = int | str | None


@dataclass(frozen=True)
class Layout:
    """`columns` are the source's and the target's, from 0."""

    columns: tuple[int, int]
    languages: tuple[str, str] | None


def find_layout(
    first_row: Sequence[str],
    where: str,
    choices: tuple[Choice, Choice] = (None, None),
    header: bool | None = None,
    languages: tuple[str, str] | None = None,
) -> Layout:
    """`choices` are the user's: names under a header, or numbers from 1."""
    names = [_plain(cell) for cell in first_row]
    tags = [_tag(name) for name in names]
    known = _by_side_name(names) or _by_language(tags, languages)
    if header is None:
        header = is_header(first_row, choices) or any(isinstance(each, str) for each in choices)
    if not header:
        known = None
    if known is None and choices == (None, None) and len(names) > 2:
        listed = f" ({', '.join(names)})" if header else ""
        raise DataError(
            f"{where}: {len(names)} columns{listed}, but a pair is two; choose them with --scol "
            f"and --tcol{' or --languages' if header and any(tags) else ''}"
        )

    def column(side: int) -> int:
        choice = choices[side]
        if isinstance(choice, int):
            return choice - 1
        if choice is None:
            return known[side] if known else side
        if _plain(choice) not in names:
            raise DataError(f"{where}: no column is named {choice!r}; found {', '.join(names)}")
        return names.index(_plain(choice))

    source, target = column(0), column(1)
    if source == target:
        raise UsageError(f"both sides would be column {source + 1}; give --scol and --tcol")
    found = [language_of(tags[k]) if header and k < len(tags) else None for k in (source, target)]
    return Layout((source, target), (found[0], found[1]) if found[0] and found[1] else None)


def is_header(row: Sequence[str], choices: tuple[Choice, Choice] = (None, None)) -> bool:
    """Whether the row has the chosen names, or those of two sides or of two languages."""
    names = [_plain(cell) for cell in row]
    chosen = [_plain(choice) for choice in choices if isinstance(choice, str)]
    if chosen:
        return set(chosen) <= set(names)
    if None not in choices:
        # A crawl's rows may have columns of language codes beside the two that are chosen.
        names = [name for k, name in enumerate(names, 1) if k in choices]
    return _by_side_name(names) is not None or len(set(map(_tag, names)) - {""}) >= 2


def _plain(cell: str) -> str:
    return cell.strip().strip('"').casefold()


def _side_and_tag(name: str) -> tuple[str, str]:
    """The parts of `source (en)`, `src_en` or `source`."""
    side, _, rest = " ".join(re.findall(r"[^\W_]+", FILLER.sub("", name))).partition(" ")
    if rest.isdecimal():
        return side + rest, ""
    return (
        (side, rest.replace(" ", "-"))
        if not rest or language_of(rest.replace(" ", "-"))
        else ("", "")
    )


def _tag(name: str) -> str:
    """The language tag in a column's name, if it has one."""
    side, tag = _side_and_tag(name)
    if tag and any(side in names for names in SIDE_NAMES):
        return tag
    name = FILLER.sub("", name)
    return name if language_of(name) else ""


def _by_side_name(names: list[str]) -> tuple[int, int] | None:
    sides = [_side_and_tag(name)[0] if re.search(r"[\w)]$", name) else "" for name in names]
    source, target = ([k for k, side in enumerate(sides) if side in known] for known in SIDE_NAMES)
    return (source[0], target[0]) if source and target else None


def _by_language(tags: list[str], languages: tuple[str, str] | None) -> tuple[int, int] | None:
    found = [k for k, tag in enumerate(tags) if tag]
    if len(found) > 2:
        # Indonesian's and Norwegian's codes are far more often the names of a column of numbers.
        found = [k for k in found if tags[k] not in ("id", "no", "nr")]
    return find_languages(tags, languages) or ((found[0], found[1]) if len(found) == 2 else None)
