"""Dependencies for trees that have phrases: a phrase's other children depend on its head."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from clte_fast.corpus.pairs import Texts
from clte_fast.errors import DataError
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.syntax.tagsets import Category, category
from clte_fast.syntax.trees import Column, Origin, Trees
from clte_fast.text import Vocabulary

# Edge labels that mark a head, the surest first: Alpino's, then TIGER's.
HEAD_EDGES = ["hd", "HD", "cmp", "rhd", "whd", "nucl", "AC", "cnj", "CJ", "mwp"]
# Without such a label, the categories that a phrase looks for among its children.
HEAD_CATEGORIES = {Category.CLAUSAL: [Category.VERBAL, Category.CLAUSAL]}
# Without edge labels, a nominal's relation follows from the category of the phrase that it is in.
NOMINAL_RELATIONS = {
    Category.CLAUSAL: "nsubj",
    Category.VERBAL: "obj",
    Category.ADPOSITIONAL: "pobj",
}
ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


@dataclass(slots=True, eq=False)
class Constituent:
    """A word, which has a form and a position, or a phrase, which has children."""

    tag: str
    edge: str = ""
    form: str = ""
    lemma: str = ""
    position: int = 0
    id: str = ""
    children: list["Constituent"] = field(default_factory=list, repr=False)


# The top of a tree, and the line where it starts.
Sentence = tuple[Constituent, int]


class ConstituentReader:
    """Hands out a file's trees in batches of any size."""

    def __init__(self, sentences: Iterator[Sentence], name: str) -> None:
        self._sentences, self._name = sentences, name
        self._count = 0

    def read(self, count: int) -> Trees:
        """The next `count` trees, or as many as are left."""
        trees = flatten(islice(self._sentences, count), self._name, self._count + 1)
        self._count += len(trees)
        return trees


def flatten(sentences: Iterable[Sentence], name: str, first_number: int = 1) -> Trees:
    vocabulary, labels = Vocabulary(), Vocabulary()
    tables, lines, spellings = [np.empty((0, len(Column)), np.int32)], [], []
    for top, line in sentences:
        rows = _rows(in_order(top), vocabulary, labels)
        tables.append(np.array(rows, np.int32).reshape(-1, len(Column)))
        lines.append(line)
        spellings.append(" ".join(vocabulary[form] for form, *_ in rows if form >= 0))
    nodes = Ragged(np.concatenate(tables), offsets_of(list(map(len, tables[1:]))))
    origin = Origin(name, np.arange(len(lines)) + first_number, np.array(lines, np.int64))
    return Trees(nodes, vocabulary, labels, Texts.from_strings(spellings), origin)


def in_order(top: Constituent) -> list[Constituent]:
    """A tree's nodes as `Trees` numbers them. Traces, and phrases of nothing else, are dropped."""
    nodes = [Constituent("ROOT", children=[top]) if top.form else top]
    for node in nodes:
        nodes += node.children
    phrases = []
    for node in reversed(nodes):
        node.children = [child for child in node.children if child.form or child.children]
        if node.children:
            node.children.sort(key=lambda child: child.position)
            node.position = node.children[0].position
            phrases.append(node)
    return sorted((node for node in nodes if node.form), key=lambda word: word.position) + phrases


def malformed(name: str, line: int, number: int, cause: str) -> DataError:
    return Origin(name, np.array([number]), np.array([line])).error(0, cause)


def _rows(
    nodes: Sequence[Constituent], vocabulary: Vocabulary, labels: Vocabulary
) -> list[list[int]]:
    root = labels.add("root")
    number = {node: k for k, node in enumerate(nodes)}
    head_word: dict[Constituent, int] = {}
    rows = []
    for k, node in enumerate(nodes):
        if node.form:
            form = ESCAPES.get(node.form, node.form)
            head_word[node] = k
            strings = [vocabulary.add(form), vocabulary.add(node.lemma or form)]
            rows.append([*strings, labels.add(node.tag), root, -1, -1])
            continue
        head = _head_child(node)
        head_word[node] = head_word[head]
        rows.append([-1, -1, labels.add(node.tag), root, -1, head_word[node]])
        for child in node.children:
            relation = labels.add("hd" if child is head else child.edge or _relation(child, node))
            rows[number[child]][Column.PARENT] = k
            if not child.form:
                rows[number[child]][Column.RELATION] = relation
            if child is not head:
                rows[head_word[child]][Column.RELATION] = relation
                rows[head_word[child]][Column.HEAD] = head_word[node]
    return rows


def _head_child(phrase: Constituent) -> Constituent:
    children = phrase.children
    edges = [child.edge for child in children]
    for edge in HEAD_EDGES:
        if edge in edges:
            return children[edges.index(edge)]
    own = category(phrase.tag)
    for wanted in HEAD_CATEGORIES.get(own, [own]):
        if found := [child for child in children if category(child.tag) is wanted]:
            # Of several nouns the last is the head, as in "tax bill".
            nouns = [child for child in found if child.form and wanted is Category.NOMINAL]
            return nouns[-1] if nouns else found[0]
    return min(children, key=lambda child: category(child.tag) is Category.PUNCTUATION)


def _relation(child: Constituent, phrase: Constituent) -> str:
    if category(child.tag) is Category.NOMINAL:
        return NOMINAL_RELATIONS.get(category(phrase.tag), "nmod")
    return child.tag
