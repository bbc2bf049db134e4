"""The formats of a corpus in one file, and how to tell which one a file has."""

import os
import re
from importlib import import_module
from typing import TYPE_CHECKING

from clte_fast.corpus.columns import is_header
from clte_fast.corpus.languages import suffixes_of
from clte_fast.corpus.source import Source
from clte_fast.output import PathLike

if TYPE_CHECKING:
    from clte_fast.corpus.reader import Reader

FORMATS = {
    "tsv": "tables.Tsv",
    "pipes": "tables.Pipes",
    "csv": "tables.Csv",
    "jsonl": "json_lines.JsonLines",
    "tmx": "tmx.Tmx",
    "parquet": "parquet.Parquet",
    "zip": "archives.Zip",
    "jrc": "jrc.Jrc",
}
SUFFIXES = {name: name for name in ("tsv", "csv", "jsonl", "tmx", "parquet")} | {"ndjson": "jsonl"}
_PROLOG = r"\s*(?:<\?[^>]*>\s*|<!--(?:[^-]|-[^-])*+-->\s*)*+<(?:!DOCTYPE\s+)?"
SIGNATURES = {
    "zip": re.compile("PK(\x03\x04|\x05\x06)"),
    "parquet": re.compile("PAR1\x15"),
    "tmx": re.compile(_PROLOG + r"tmx\b"),
    "jrc": re.compile(
        _PROLOG + r"(TEI\.2|TEI|teiCorpus|linkGrp)\b|\s*<\?xml[^>]*>\s*<[^\t|]*$", re.M
    ),
    "jsonl": re.compile(r'\s*\{\s*"[^"\n]*"\s*:[^\n]*\}\s*$|\s*\[\s*\{\s*"[^"\n]*"\s*:', re.M),
}


def reader_of(format: str) -> "type[Reader]":
    module, name = FORMATS[format].split(".")
    return getattr(import_module(f"{__package__}.{module}"), name)  # type: ignore[no-any-return]


def format_of_path(path: PathLike | None) -> str | None:
    return SUFFIXES.get(next(iter(suffixes_of(os.fspath(path or ""))), ""))


def format_of(source: Source) -> str:
    """By the suffix, else by how the file starts, else by the separator that most lines have."""
    if named := format_of_path(source.path):
        return named
    # Enough to see the ASCII in UTF-16 as well; nothing is decoded for good here.
    start = source.start.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"").decode("latin-1")
    for name, signature in SIGNATURES.items():
        if signature.match(start):
            return name
    lines = start.split("\n")
    tabs, pipes = (sum(separator in line for line in lines) for separator in ("\t", "|||"))
    if not any(separator in lines[0] for separator in ("\t", "|||")) and is_header(
        re.split("[,;]", lines[0])
    ):
        return "csv"
    return "pipes" if pipes > tabs else "tsv"
