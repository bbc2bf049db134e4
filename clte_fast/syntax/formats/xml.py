"""The XML treebank formats, streamed a sentence at a time. Nothing external is loaded."""

from collections.abc import Iterable, Iterator

from lxml import etree

from clte_fast.errors import DataError
from clte_fast.syntax.constituents import Sentence, malformed
from clte_fast.syntax.formats.alpino import alpino_tree
from clte_fast.syntax.formats.tiger import tiger_tree

BUILDERS = {"alpino_ds": alpino_tree, "s": tiger_tree}


def read_xml(blocks: Iterable[bytes], name: str) -> Iterator[Sentence]:
    number = 0
    for number, element in enumerate(elements(blocks, name, BUILDERS), 1):
        line = element.sourceline or 0
        try:
            top = BUILDERS[etree.QName(element).localname](element)
        except ValueError as error:
            raise malformed(name, line, number, str(error)) from None
        yield top, line
    if not number:
        raise DataError(f"{name} is XML, but holds no Alpino or TigerXML tree")


def elements(blocks: Iterable[bytes], name: str, tags: Iterable[str]) -> Iterator[etree._Element]:
    """Each whole element with one of these tags. It is emptied when the next is asked for."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False, no_network=True, huge_tree=True
    )
    try:
        for block in blocks:
            parser.feed(block)
            for _, element in parser.read_events():
                yield element
                element.clear()
                if (parent := element.getparent()) is not None:
                    parent.remove(element)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise DataError(f"{name}, line {error.lineno}: not well-formed XML: {error.msg}") from None
