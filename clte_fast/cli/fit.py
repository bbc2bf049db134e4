"""clte fit"""

from argparse import ArgumentParser, Namespace

from clte_fast.api import load
from clte_fast.cli import labelled_options
from clte_fast.cli.display import Display
from clte_fast.evaluation.experiments import fit
from clte_fast.evaluation.readers import read_labelled
from clte_fast.methods import METHODS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("labelled", metavar="LABELLED", help=labelled_options.LABELLED_HELP)
    parser.add_argument(
        "--method",
        action="append",
        required=True,
        metavar="NAME",
        help=f"one of {', '.join(METHODS)}; may be repeated",
    )
    parser.add_argument("-o", "--output", required=True, metavar="MODEL2")
    labelled_options.add_arguments(parser)


def run(args: Namespace) -> None:
    labelled_options.check_files(args, [], [args.output])
    model = load(args.model)
    with Display(args.quiet) as display:
        labelled = read_labelled(args.labelled, args.translation, args.encoding, display)
        (labelled,), _ = labelled_options.with_trees(args, model, [labelled], display)
        for name in args.method:
            model = fit(model, labelled, name, args.threshold)
    model.save(args.output)
    display.note(
        f"Fitted {', '.join(args.method)} on {len(labelled):,} pairs with {labelled.scheme} "
        f"labels; saved {args.output}."
    )
