"""clte lexicon"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from clte_fast.api import load
from clte_fast.cli.display import Display
from clte_fast.corpus import Corpus
from clte_fast.corpus.pairs import SIDES, Pairs
from clte_fast.corpus.small_tables import read_lines
from clte_fast.errors import UsageError
from clte_fast.lexicon import Lexicon, WordList, read_word_list
from clte_fast.lexicon.dictionary import MIN_PROBABILITY
from clte_fast.lexicon.thesaurus import RULES
from clte_fast.lexicon.word_lists import SYNONYMS
from clte_fast.model import Model
from clte_fast.output import check_paths, open_output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help="look up, in either language")
    parser.add_argument("-m", "--model", required=True)
    parser.add_argument(
        "-o", "--output", help="default: standard output; for imports, the new model"
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="no summary")
    add = parser.add_argument_group("looking up and exporting").add_argument
    add("--export", choices=("tsv", "moses"), help="write the whole dictionary")
    add("--reverse", action="store_true", help="only from the target language to the source")
    add("--min-probability", type=float, metavar="P", help=f"default: {MIN_PROBABILITY}")
    add("--thesaurus", action="store_true", help="the sense sets of the words, or all of them")
    add("--rule", choices=RULES, default="likely", help="the thesaurus's rule; default: likely")
    add = parser.add_argument_group("importing").add_argument
    add(
        "--import",
        dest="lists",
        action="append",
        default=[],
        metavar="FILE",
        help="a word list or a Moses table",
    )
    add("--import-wordnet", metavar="LANGUAGE", help="Open Multilingual WordNet's nld, fra, ...")
    add(
        "--documents",
        nargs="+",
        metavar="CORPUS",
        help="aligned documents, one a line, for lsa, esa, ...",
    )
    add("--descriptors", metavar="FILE", help="a line of descriptors for each document")
    add("--encoding", default="utf-8", help="default: utf-8")


def run(args: Namespace) -> None:
    importing = bool(args.lists or args.import_wordnet or args.documents)
    if importing + bool(args.export) + bool(args.words or args.thesaurus) != 1:
        raise UsageError(
            "give words to look up or --thesaurus, or --export, or something to import"
        )
    if importing and args.output in (None, "-"):
        raise UsageError("importing makes a new model; name it with -o")
    if args.descriptors and not args.documents:
        raise UsageError("--descriptors needs --documents")
    inputs = [args.model, args.descriptors, *args.lists, *(args.documents or ())]
    check_paths(inputs, [args.output])
    model, display = load(args.model), Display(args.quiet)
    if importing:
        _imported(model, args, display).save(args.output)
        return
    lexicon = Lexicon.of(model)
    lines = _exported(lexicon, args) if args.export else _looked_up(lexicon, args, display)
    text = "".join(f"{line}\n" for line in lines)
    with open_output(args.output) as out:
        out.write(text.encode())


def _looked_up(lexicon: Lexicon, args: Namespace, display: Display) -> Iterator[str]:
    if not args.thesaurus:
        yield "word\tlanguage\ttranslation\tprobability"
    for word in args.words or [None]:
        if args.thesaurus:
            lines = ["\t".join(words) for words in lexicon.sense_sets(word, args.rule)]
        else:
            lines = [
                f"{entry}\t{(lexicon.model.languages or SIDES)[side]}\t{translation}\t{p:.4g}"
                for side in range(args.reverse, 2)
                for entry in lexicon.spell(id for id in [lexicon.find(word)] if id >= 0)
                for translation, p in lexicon.translations(
                    word, bool(side), args.min_probability
                ).items()
            ]
        if word is not None and not lines:
            display.note(f"No entry for {word!r}.")
        yield from lines


def _exported(lexicon: Lexicon, args: Namespace) -> Iterator[str]:
    entries = lexicon.entries(args.reverse, args.min_probability)
    if args.export == "moses":
        yield from (f"{translation} {word} {p:.7f}" for word, translation, p in entries)
        return
    yield f"{SIDES[args.reverse]}\t{SIDES[not args.reverse]}\tprobability"
    # Without symbols, no cell is a formula or opens a quotation in a spreadsheet.
    for word, translation, p in entries:
        if word[0].isalnum() and translation[0].isalnum():
            yield f"{word}\t{translation}\t{p:.6g}"


def _imported(model: Model, args: Namespace, display: Display) -> Model:
    lists = [read_word_list(path, args.encoding) for path in args.lists]
    if args.import_wordnet:
        lists.append(WordList.from_wordnet(args.import_wordnet))
    for word_list in lists:
        model = Lexicon.of(model).with_words(word_list, display)
    if args.documents:
        with Corpus(*args.documents, encoding=args.encoding, rereadable=False) as corpus:
            chunks = list(corpus)
        documents = Pairs.from_strings(
            [text for chunk in chunks for text in chunk.sources],
            [text for chunk in chunks for text in chunk.targets],
        )
        descriptors = None
        if args.descriptors:
            _, lines = read_lines(args.descriptors, args.encoding)
            descriptors = [
                filter(None, SYNONYMS.split(line.strip().replace("\t", ";"))) for line in lines
            ]
        model = Lexicon.of(model).with_documents(documents, descriptors)
        display.note(f"Imported {len(documents):,} aligned documents.")
    return model
