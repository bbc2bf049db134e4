"""Print the training time and the alignment error rate of each of ALTN's aligners.

python -m benchmarks.fertility_models SOURCES TARGETS GOLD
"""

import sys
import time

from benchmarks.alignment_error import error_rate, gold_alignments
from clte_fast import Corpus
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.training.fresh import train_model


def main(source_path, target_path, gold_path):
    sources, targets, gold = gold_alignments(gold_path)
    print("| Aligner | CPU seconds, both directions | AER |\n|---|---|---|")
    for name in ("hmm", "ibm3", "ibm4"):
        started = time.process_time()
        with Corpus(source_path, target_path) as corpus:
            model = train_model(corpus, Runner(1), Progress(), aligners=[name], scorer=False)
        seconds = time.process_time() - started
        links = model.align(sources, targets, tokenized=True, symmetrize="grow-diag-final-and")
        print(f"| `{name}` | {seconds:.1f} | {error_rate(links, gold):.1f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
