"""A node-aligned treebank in the Stockholm TreeAligner's format: links into two TigerXML files."""

from pathlib import Path

import numpy as np

from clte_fast.corpus.languages import language_of
from clte_fast.corpus.source import Source
from clte_fast.errors import DataError
from clte_fast.output import PathLike
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.syntax.constituents import flatten, in_order
from clte_fast.syntax.formats import read_constituents
from clte_fast.syntax.formats.xml import elements
from clte_fast.syntax.trees import Treebank, Trees


def read_treebank(path: PathLike, languages: tuple[str, str] | None = None) -> Treebank:
    """The pairs of trees that have a link, of any type.

    The source is the first treebank listed, unless its language or id is `languages[1]`.
    """
    files: dict[str, Path] = {}
    named, links = [], []
    for element in elements(Source(path).blocks(), str(path), ["treebank", "align"]):
        get = element.get
        if get("filename"):
            files[get("id", "")] = Path(path).parent / get("filename", "")
            named.append(language_of(get("language", "")) or language_of(get("id", "")))
        else:
            ends = {node.get("treebank_id"): node.get("node_id") for node in element}
            links.append((element.sourceline, ends))
    if len(files) != 2 or not links:
        raise DataError(
            f"{path} is not a Stockholm TreeAligner file, which lists two treebanks and their links"
        )
    if languages and all(named) and set(named) != set(languages):
        raise DataError(f"{path} is for {named[0]}-{named[1]}, not for {'-'.join(languages)}")
    ids = list(files)[:: -1 if languages and named[0] == languages[1] != named[1] else 1]
    sides = [_read_side(files[id]) for id in ids]
    by_pair: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
    for line, ends in links:
        for id, (_, places) in zip(ids, sides, strict=True):
            if ends.get(id) not in places:
                raise DataError(f"{path}, line {line}: {files[id]} has no node {ends.get(id)!r}")
        found = [places[ends[id] or ""] for id, (_, places) in zip(ids, sides, strict=True)]
        rows, nodes = zip(*found, strict=True)
        by_pair.setdefault(rows, []).append(nodes)
    chosen = np.array(list(by_pair))
    linked = Ragged(
        np.concatenate(list(by_pair.values()), dtype=np.int32),
        offsets_of(list(map(len, by_pair.values()))),
    )
    return Treebank(sides[0][0].take(chosen[:, 0]), sides[1][0].take(chosen[:, 1]), linked)


def _read_side(path: Path) -> tuple[Trees, dict[str, tuple[int, int]]]:
    """The trees, and for each node's id its tree and its number there."""
    sentences = list(read_constituents(Source(path)))
    places = {
        node.id: (row, number)
        for row, (top, _) in enumerate(sentences)
        for number, node in enumerate(in_order(top))
    }
    return flatten(sentences, str(path)), places
