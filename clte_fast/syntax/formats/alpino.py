"""Alpino XML: nested `node` elements under `alpino_ds`."""

from lxml.etree import _Element

from clte_fast.syntax.constituents import Constituent


def alpino_tree(sentence: _Element) -> Constituent:
    """A node that only repeats another's index has no form and no children, so it is dropped."""
    above = Constituent("top")
    nodes = {sentence: above}
    for element in sentence.iter("node"):
        get = element.get
        begin = get("begin", "")
        if get("word") and not begin.isdecimal():
            raise ValueError(f"the word {get('word')!r} needs a number as its `begin`")
        nodes[element] = node = Constituent(
            tag=(get("pos") or get("pt") if get("word") else get("cat")) or "_",
            edge=get("rel", ""),
            form=get("word", ""),
            lemma=get("lemma") or get("root", ""),
            position=int(begin) if get("word") else 0,
        )
        parent = nodes.get(element.getparent())
        if parent is None or parent.form:
            raise ValueError("a `node` must lie directly in a phrase")
        parent.children.append(node)
    return above.children[0] if len(above.children) == 1 else above
