"""TigerXML: each `s` lists its terminals, and its nonterminals with edges to their children."""

from lxml.etree import _Element

from clte_fast.syntax.constituents import Constituent


def tiger_tree(sentence: _Element) -> Constituent:
    """Secondary edges are passed over. Loose nodes, such as punctuation, go under the root."""
    nodes: dict[str, Constituent] = {}
    for position, element in enumerate(sentence.iter("{*}t", "{*}nt")):
        get = element.get
        lemma = get("lemma") or get("root", "")
        node = Constituent(
            tag=get("pos") or get("cat", "_"),
            form=get("word", ""),
            lemma="" if lemma == "--" else lemma,
            position=position,
            id=get("id", ""),
        )
        if nodes.setdefault(node.id, node) is not node:
            raise ValueError(f"two nodes have the id {node.id!r}")
    loose = dict(nodes)
    for element in sentence.iter("{*}nt"):
        phrase = nodes[element.get("id", "")]
        phrase.form = ""
        for edge in element.iterchildren("{*}edge"):
            id = edge.get("idref", "")
            if id not in loose:
                raise ValueError(
                    f"node {id!r} " + ("has two parents" if id in nodes else "is missing")
                )
            loose[id].edge = edge.get("label", "")
            phrase.children.append(loose.pop(id))
    reached = list(loose.values())
    for node in reached:
        reached += node.children
    if len(reached) < len(nodes):
        raise ValueError("its edges form a cycle")
    graph = sentence.find("{*}graph")
    top = loose.pop(graph.get("root", ""), None) if graph is not None else None
    if top is None or top.form:
        top = Constituent("VROOT", children=[top] if top else [])
    top.children += loose.values()
    return top
