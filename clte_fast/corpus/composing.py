"""Pairs in another format than the one they came in, composed from their two sides."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import IO

from clte_fast import __version__
from clte_fast.corpus import writing
from clte_fast.corpus.formats import format_of_path
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.corpus.reader import Numbers, Write
from clte_fast.corpus.tmx import score_properties
from clte_fast.errors import UsageError
from clte_fast.output import PathLike

COMPOSED = ("two files", "tsv", "csv", "jsonl", "tmx")
# XML 1.0 has no way to write the other control characters.
XML_ESCAPES = {code: b" " for code in range(32) if code not in b"\t\n"}
XML_ESCAPES |= {ord("&"): b"&amp;", ord("<"): b"&lt;", ord(">"): b"&gt;", ord("\r"): b"&#13;"}
TMX_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
<header creationtool="clte_fast" creationtoolversion="{}" segtype="sentence" o-tmf="plain" \
adminlang="en" srclang="{}" datatype="plaintext"/>
<body>
"""


def table(columns: Sequence[Texts], path: PathLike | None = None) -> bytes:
    """TSV with tabs and line ends escaped; or CSV, if the path is named so."""
    return _table(columns, format_of_path(path))


def check(format: str, languages: tuple[str, str] | None) -> None:
    if format not in COMPOSED:
        raise UsageError(f"only a corpus that is {format} already can be written as {format}")
    if format == "tmx" and not languages:
        raise UsageError("TMX names the language of each side; give them with --languages")


@contextmanager
def composing(
    format: str, streams: Sequence[IO[bytes]], languages: tuple[str, str] | None, scored: bool
) -> Iterator[Write]:
    names = ("source", "target", "score")[: 2 + scored]
    tags = [escape(language) for language in languages or ()]
    if format == "csv":
        streams[0].write(",".join(names).encode() + b"\n")
    elif format == "tmx":
        streams[0].write(TMX_HEAD.format(__version__, tags[0]).encode())

    def write(pairs: Pairs, scores: Numbers | None) -> None:
        sides = [pairs.sources, pairs.targets]
        if format in ("jsonl", "tmx") and pairs.bad is not None and pairs.bad.any():
            sides = [Texts.from_strings(side) for side in sides]  # these must be valid UTF-8
        if format == "two files":
            for stream, side in zip(streams, sides, strict=True):
                stream.write(writing.lines([writing.escaped(side, {ord("\n"): b" "})]))
        elif format == "jsonl":
            values = [*map(writing.json_strings, sides)]
            values += [] if scores is None else [writing.json_numbers(scores)]
            streams[0].write(writing.json_objects(dict(zip(names, values, strict=True))))
        elif format == "tmx":
            streams[0].write(_units(sides, tags, scores))
        else:
            streams[0].write(_table(sides, format, scores))

    yield write
    if format == "tmx":
        streams[0].write(b"</body>\n</tmx>\n")


def _table(columns: Sequence[Texts], format: str | None, scores: Numbers | None = None) -> bytes:
    numbers = [] if scores is None else [writing.decimals(scores)]
    if format == "csv":
        return writing.lines([*map(writing.csv_cells, columns), *numbers], b",")
    return writing.lines(
        [*(writing.escaped(cells, writing.TSV_ESCAPES) for cells in columns), *numbers]
    )


def _units(sides: Sequence[Texts], tags: Sequence[str], scores: Numbers | None) -> bytes:
    pieces: list[Texts | bytes] = [b"<tu>", b"" if scores is None else score_properties(scores)]
    for tag, side in zip(tags, sides, strict=True):
        text = writing.escaped(side, XML_ESCAPES)
        pieces += [f'<tuv xml:lang="{tag}"><seg>'.encode(), text, b"</seg></tuv>"]
    # These two are not characters to XML either.
    units = writing.weave(*pieces, b"</tu>\n").data
    return units.replace(b"\xef\xbf\xbe", b" ").replace(b"\xef\xbf\xbf", b" ")
