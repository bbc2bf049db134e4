"""Alignment error rate against human links, all of which are sure."""

from pathlib import Path


def parse_links(line):
    return {tuple(map(int, link.split("-"))) for link in line.split()}


def gold_alignments(path):
    """The sources, targets and links of a three-column TSV."""
    rows = [row.split("\t") for row in Path(path).read_text("utf-8").splitlines()]
    return [row[0] for row in rows], [row[1] for row in rows], [parse_links(row[2]) for row in rows]


def error_rate(found, gold):
    """In percent."""
    found = [set(map(tuple, links)) for links in found]
    shared = sum(len(ours & theirs) for ours, theirs in zip(found, gold, strict=True))
    return 100 - 200 * shared / sum(map(len, found + gold))
