"""The options that bring parse trees to a command. Nothing of syntax is loaded without them."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from clte_fast.corpus.pairs import Pairs
from clte_fast.corpus.source import Source
from clte_fast.errors import UsageError
from clte_fast.progress import Progress

if TYPE_CHECKING:
    from clte_fast.model import Model
    from clte_fast.syntax import Parser

TREE_METHODS = ("synalign", "triples", "tree-edit", "phrasal", "skeleton")
PARSER_HELP = "stanza, stanza:DIR, or udpipe:DIR where DIR holds en.udpipe and so on"


def add_arguments(parser: ArgumentParser, treebank: bool = False) -> None:
    group = parser.add_argument_group("syntax")
    choice = group.add_mutually_exclusive_group()
    choice.add_argument("--parser", metavar="NAME[:DIR]", help=PARSER_HELP)
    choice.add_argument(
        "--parses",
        nargs=2,
        type=lambda path: Source(path, rereadable=True),
        metavar=("SOURCE", "TARGET"),
        help="one tree per row, in CoNLL-U, Alpino XML, TigerXML or Penn brackets",
    )
    if treebank:
        group.add_argument(
            "--treebank",
            metavar="FILE",
            help="learn the node model from these Stockholm TreeAligner links",
        )


def input_files(args: Namespace) -> list[str | None]:
    return [*(file.path for file in vars(args).get("parses") or ()), vars(args).get("treebank")]


def attach(
    args: Namespace,
    chunks: Iterable[Pairs],
    languages: Sequence[str] | None,
    progress: Progress | None = None,
) -> Iterator[Pairs]:
    """The chunks with the trees that the options ask for, or as they are."""
    if not (vars(args).get("parser") or vars(args).get("parses")):
        return iter(chunks)
    from clte_fast.syntax import attaching

    if args.parses:
        return attaching.with_parses(chunks, args.parses)
    check(args, languages)
    if not languages:
        raise UsageError("--parser needs the languages: give --languages SOURCE TARGET")
    return attaching.with_parser(
        chunks, _parser(args), languages, (progress or Progress()).stage("Parsing")
    )


def require(args: Namespace, method: str) -> None:
    """Refuse a method that needs trees if no option gives any, before time is spent on training."""
    family = method.partition(":")[0]
    if family in TREE_METHODS and not (args.parser or args.parses):
        raise UsageError(f"{family} needs parse trees: give --parser or --parses")


def check(args: Namespace, languages: Sequence[str] | None) -> None:
    """Raise now, and not after training, if a file, the parser or one of its models is missing."""
    for path in input_files(args):
        if path and path != "-":
            os.stat(path)
    if vars(args).get("parser"):
        # A corpus's header may still name the languages, and then `attach` looks for the models.
        parser = _parser(args)
        for language in languages or ():
            parser.parse([], language)


def with_node_model(
    args: Namespace, model: "Model", corpus: Iterable[Pairs], progress: Progress | None = None
) -> "Model":
    """The model with a node model from the treebank, or else from the corpus's trees, if any."""
    if not any(map(vars(args).get, ("parser", "parses", "treebank"))):
        return model
    from clte_fast.syntax.training import train_nodes

    if vars(args).get("treebank"):
        return model.with_sections(train_nodes(model, treebank=args.treebank))
    chunks = attach(args, _sampled(corpus) if args.parser else corpus, model.languages, progress)
    return model.with_sections(train_nodes(model, chunks))


def _parser(args: Namespace) -> "Parser":
    from clte_fast.syntax import Parser

    return Parser(args.parser, args.threads, client=vars(args).get("scheduler"))


def _sampled(chunks: Iterable[Pairs]) -> Iterator[Pairs]:
    """The sample as one chunk, drawn before any parsing, since training will use no more."""
    from clte_fast.syntax.sampling import sample_pairs

    parts = sample_pairs(chunks)
    yield Pairs.from_strings(
        [text for part in parts for text in part.sources],
        [text for part in parts for text in part.targets],
    )
