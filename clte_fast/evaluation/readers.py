"""Labelled sets: tables, RTE XML and SemEval XML, and an RTE file joined with its translation."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from clte_fast.corpus.columns import SIDE_NAMES
from clte_fast.corpus.pairs import Column, Pairs
from clte_fast.corpus.small_tables import read_lines, split_rows
from clte_fast.corpus.source import Source
from clte_fast.errors import DataError
from clte_fast.evaluation.labelled import Labelled, Scheme
from clte_fast.output import PathLike, open_output
from clte_fast.progress import Progress
from clte_fast.scores import LABELS, Label

YES = {"yes", "y", "true", "t", "1", "entailment", "entails", "entailed", "positive", "good"}
NO = {
    *("no", "n", "false", "f", "0", "negative", "bad", "neutral", "unknown", "contradiction"),
    *("noentailment", "notentailment", "nonentailment", "notentailed"),
}
DIRECTED = {
    "forward": Label.FORWARD,
    "backward": Label.BACKWARD,
    "bidirectional": Label.BIDIRECTIONAL,
}
COLUMNS = (
    SIDE_NAMES[0] | {"t", "sentencea"},
    SIDE_NAMES[1] | {"h", "sentenceb"},
    {"label", "goldlabel", "entailment", "entailmentlabel", "entailmentjudgment", "good"},
)
# Titles and empty rows may stand above a table's header.
HEADER_WITHIN = 20


class Record(NamedTuple):
    where: str
    id: str | None
    text: str
    hypothesis: str
    label: str


def read_labelled(
    path: PathLike,
    translation: PathLike | None = None,
    encoding: str = "utf-8",
    progress: Progress | None = None,
) -> Labelled:
    """Read a labelled set. With `translation`, each hypothesis comes from that file, by id.

    Ids that one file lacks, and labels that disagree, are noted on `progress` (by default, logged).
    """
    name, records, judged = _read(path, encoding)
    if translation is not None:
        other, translated, _ = _read(translation, encoding)
        records = _join(name, records, other, translated, progress or Progress())
    return _labelled(name, records, judged)


def label_pairs(
    texts: Column, hypotheses: Column, labels: Sequence[object], translations: bool = False
) -> Labelled:
    """A set from three lists. With `translations`, the labels say which pairs are good ones."""
    pairs = Pairs.from_strings(texts, hypotheses)
    if len(labels) != len(pairs):
        raise DataError(f"{len(pairs):,} pairs, but {len(labels):,} labels")
    rows = enumerate(zip(pairs.sources, pairs.targets, map(str, labels), strict=True))
    return _labelled("the set", [Record(f"pair {k}", None, *row) for k, row in rows], translations)


def write_labelled(labelled: Labelled, path: PathLike) -> None:
    """Write the TSV that `read_labelled` reads. Tabs and line breaks in a text become spaces."""
    header, labels = "id\ttext\thypothesis\tlabel", np.where(labelled.forward, "YES", "NO")
    if labelled.scheme is Scheme.FOUR_WAY:
        labels = LABELS[labelled.labels]
    elif labelled.scheme is Scheme.TRANSLATION:
        header, labels = "id\tsource\ttarget\tgood", np.where(labelled.forward, "1", "0")
    ids = range(1, len(labelled) + 1) if labelled.ids is None else labelled.ids
    rows = zip(ids, labelled.pairs.sources, labelled.pairs.targets, labels, strict=True)
    lines = ["\t".join(re.sub(r"[\t\r\n]", " ", str(cell)) for cell in row) for row in rows]
    with open_output(path) as out:
        out.write("\n".join([header, *lines, ""]).encode())


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def _spelling(label: str) -> str:
    return re.sub(r"[\s_\"']|(?<=\w)-|(?<=^[01])[.,]0+$", "", label).casefold()


def _answer(record: Record) -> str:
    """`yes`, `no`, or a direction."""
    spelt = _spelling(record.label)
    if spelt in YES or spelt in NO or spelt in DIRECTED:
        return "yes" if spelt in YES else "no" if spelt in NO else spelt
    problem = f"unknown label {record.label!r}" if spelt else "the label is missing"
    raise DataError(
        f"{record.where}: {problem}; expected yes or no (true, false, 1, 0, entailment, neutral, "
        "contradiction), or bidirectional, forward, backward or no_entailment"
    )


def _labelled(name: str, records: list[Record], judged: bool) -> Labelled:
    if not records:
        raise DataError(f"{name} has no labelled pairs")
    answers = list(map(_answer, records))
    four_way = not {"backward", "bidirectional"}.isdisjoint(answers)
    for record, answer in zip(records, answers, strict=True):
        for side in ("text", "hypothesis"):
            if not getattr(record, side).strip():
                raise DataError(f"{record.where}: the {side} is empty")
        if four_way and answer == "yes":
            raise DataError(
                f"{record.where}: the label {record.label!r} is two-way, but the set is four-way; "
                "write forward or bidirectional"
            )
    scheme = Scheme.FOUR_WAY if four_way else Scheme.TRANSLATION if judged else Scheme.TWO_WAY
    yes = Label.BIDIRECTIONAL if judged else Label.FORWARD
    codes = {**DIRECTED, "yes": yes, "no": Label.NO_ENTAILMENT}
    pairs = Pairs.from_strings([r.text for r in records], [r.hypothesis for r in records])
    labels = np.array([codes[answer] for answer in answers], np.uint8)
    ids = np.array([record.id or str(k) for k, record in enumerate(records, 1)], object)
    return Labelled(pairs, labels, scheme, name, ids)


def _read(path: PathLike, encoding: str) -> tuple[str, list[Record], bool]:
    """The input's name, its records, and whether they judge translations."""
    source = Source(path, rereadable=True)
    try:
        data = b"".join(source.blocks())
        # The zeros are those of UTF-16.
        if data[:4096].lstrip(codecs.BOM_UTF8 + codecs.BOM_UTF16 + b"\0 \t\r\n").startswith(b"<"):
            return source.name, list(_xml_records(source.name, data)), False
        return source.name, *_table_records(*read_lines(source, encoding))
    finally:
        source.close()


def _xml_records(name: str, data: bytes) -> Iterator[Record]:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise DataError(f"{name}, line {error.lineno}: broken XML: {error.msg}") from None
    for entity in root.iter(etree.Entity):
        raise DataError(
            f"{name}, line {entity.sourceline}: the entity {entity.text} is not expanded"
        )
    for pair in root.iter("{*}pair"):
        where, sides = f"{name}, line {pair.sourceline}", []
        for tags in (("t", "t1"), ("h", "t2")):
            element = next(pair.iter(*(f"{{*}}{tag}" for tag in tags)), None)
            if element is None:
                raise DataError(f"{where}: the pair has no <{tags[0]}> or <{tags[1]}>")
            sides.append(" ".join("".join(map(str, element.itertext())).split()))
        label = pair.get("entailment") or pair.get("value") or ""
        yield Record(where, pair.get("id"), sides[0], sides[1], label)


def _table_records(name: str, lines: list[str]) -> tuple[list[Record], bool]:
    start, delimiter, header = _find_header(name, lines)
    body = [""] * start + lines[start:]
    columns = [next(k for k, cell in enumerate(header) if cell in names) for names in COLUMNS]
    id_column = next((k for k, cell in enumerate(header) if cell in ("id", "pairid")), None)
    records = []
    for number, cells in split_rows(name, body, delimiter):
        where = f"{name}, line {number}"
        if len(cells) > len(header):
            raise DataError(f"{where}: {len(cells)} cells, but the header has {len(header)}")
        cells += [""] * (len(header) - len(cells))
        id = None if id_column is None else cells[id_column]
        records.append(Record(where, id, *(cells[k] for k in columns)))
    return records, header[columns[2]] == "good"


def _find_header(name: str, lines: list[str]) -> tuple[int, str, list[str]]:
    """The number of lines down to the header, the delimiter, and the columns' names."""
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        for delimiter in "\t,;|":
            header = list(map(_plain, line.split(delimiter)))
            if all(names.intersection(header) for names in COLUMNS):
                return number, delimiter, header
    first = next((line.split("\t") for line in lines if line.strip()), None)
    if first is None or (len(first) == 3 and _spelling(first[2]) in YES | NO | DIRECTED.keys()):
        return 0, "\t", ["text", "hypothesis", "label"]
    raise DataError(
        f"{name}, line 1: expected a header with the columns text, hypothesis and label (or "
        "source, target and good), or RTE or SemEval XML"
    )


def _join(
    name: str, originals: list[Record], other: str, translations: list[Record], progress: Progress
) -> list[Record]:
    """The original's texts and labels, with the translation's hypotheses (thesis 4.1)."""
    first, second = _by_id(originals), _by_id(translations)
    shared = [id for id in first if id in second]
    if not shared:
        raise DataError(f"{name} and {other} have no id in common")
    remarks = {
        f"left out, as missing from {other}": [id for id in first if id not in second],
        f"left out, as missing from {name}": [id for id in second if id not in first],
        f"whose labels disagree, so those of {name} are used": [
            id for id in shared if second[id].label and _answer(first[id]) != _answer(second[id])
        ],
    }
    for remark, ids in remarks.items():
        if ids:
            progress.note(f"Ids {remark} ({len(ids):,}): {', '.join(ids)}")
    for id in shared:
        if not second[id].hypothesis.strip():
            raise DataError(f"{second[id].where}: the hypothesis is empty")
    return [first[id]._replace(hypothesis=second[id].hypothesis) for id in shared]


def _by_id(records: list[Record]) -> dict[str, Record]:
    found: dict[str, Record] = {}
    for record in records:
        if not record.id:
            raise DataError(f"{record.where}: the pair has no id to join by")
        if (earlier := found.setdefault(record.id.strip(), record)) is not record:
            raise DataError(f"{record.where}: the id {record.id} is also at {earlier.where}")
    return found
