"""What every command over a corpus does: check paths, get a model, and run over the chunks."""

import os
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, TypeVar

from clte_fast.api import load
from clte_fast.cli import options, syntax_options
from clte_fast.cli.display import Display
from clte_fast.corpus import Corpus
from clte_fast.corpus.languages import suffixes_of
from clte_fast.corpus.pairs import Pairs
from clte_fast.corpus.source import is_pipe
from clte_fast.errors import UsageError
from clte_fast.journal import Journal, fingerprint, fingerprint_many, keeping
from clte_fast.memory import keep_large_blocks_off_the_heap, reuse_large_blocks
from clte_fast.model import Model
from clte_fast.output import check_paths, is_replaceable
from clte_fast.runner import Runner, open_runner
from clte_fast.scores import Scores

Result = TypeVar("Result")

# Options that change no result, or whose files count by their content.
UNCOMPARED = ("resume", "threads", "quiet", "scheduler", "corpus", "model", "parses", "output")


@dataclass
class Job:
    """`runner` has the local threads, which train. `workers` is that too, or else a cluster."""

    args: Namespace
    corpus: Corpus
    runner: Runner
    workers: Runner
    display: Display
    journal: Journal | None

    def model(self, aligners: Sequence[str] = (), scorer: bool = True) -> Model:
        """The model of -m, or else one trained on the corpus, with at least the parts named."""
        if self.args.model:
            return self._given_model()
        if self.journal and self.journal.model_path.exists():
            self.display.note("Resuming with the model that the earlier run trained.")
            model = Model(load(self.journal.model_path).sections)
        else:
            model = self.train(aligners, scorer or bool(self.args.save_model))
            if self.journal:
                model.save(self.journal.model_path)
        if self.args.save_model:
            model.save(self.args.save_model)
        return model

    def train(self, aligners: Sequence[str] = (), scorer: bool = True) -> Model:
        """A model from the corpus: a new one, or that of -m after going on from these pairs."""
        from clte_fast.lexicon import read_word_list
        from clte_fast.training.fresh import train_model

        old = self._given_model() if self.args.model else None
        syntax_options.check(self.args, self.corpus.languages)
        path = vars(self.args).get("dictionary")
        words = read_word_list(path) if path else None
        means = self.corpus, self.runner, self.display
        if old is not None:
            from clte_fast.training.updating import update_model

            model = update_model(old, *means, words)
        else:
            model = train_model(*means, self.corpus.languages, aligners, scorer, words)
        return syntax_options.with_node_model(self.args, model, self.corpus, self.display)

    def map(self, work: Callable[[Pairs], Result], stage: str) -> Iterator[Result]:
        """work(chunk) for each chunk of the corpus, in order."""
        return (result for _, result in self._run(work, self.corpus, stage))

    def scored(self, model: Model, name: str = "translation") -> Iterator[tuple[Pairs, Scores]]:
        """Each chunk with its scores by the method of that name. See `resumable`."""
        method = model.method(name)
        chunks: Iterable[Pairs] = self.corpus
        if method.needs_trees or name.startswith(("altn", "combined")):
            languages = self.corpus.languages or model.languages
            chunks = syntax_options.attach(self.args, chunks, languages, self.display)
        results = self.resumable(lambda pairs: bytes(method.score(pairs)), "Scoring", chunks)
        return ((pairs, Scores.from_bytes(packed, len(pairs))) for pairs, packed in results)

    def resumable(
        self, work: Callable[[Pairs], bytes], stage: str, chunks: Iterable[Pairs] | None = None
    ) -> Iterator[tuple[Pairs, bytes]]:
        """Each chunk with work(chunk), which an earlier run's journal may have already."""
        rest, done = iter(self.corpus if chunks is None else chunks), 0
        for pairs in rest:
            if self.journal is None or (kept := self.journal.read()) is None:
                rest = chain([pairs], rest)
                break
            done += len(pairs)
            yield pairs, kept
        if vars(self.args).get("resume"):
            self.display.note(f"Resuming after the {done:,} pairs that were done already.")
        for pairs, result in self._run(work, rest, stage, done):
            if self.journal:
                self.journal.write(result)
            yield pairs, result

    def _run(
        self, work: Callable[[Pairs], Result], chunks: Iterable[Pairs], stage: str, done: int = 0
    ) -> Iterator[tuple[Pairs, Result]]:
        (keep_large_blocks_off_the_heap if self.workers is self.runner else reuse_large_blocks)()
        advance = self.display.stage(stage)
        advance(done)
        waiting: deque[Pairs] = deque()

        def without_records() -> Iterator[Pairs]:
            for pairs in chunks:
                waiting.append(pairs)
                yield pairs if self.workers is self.runner else replace(pairs, records=())

        for result in self.workers.map(work, without_records()):
            advance(len(waiting[0]))
            yield waiting.popleft(), result

    def _given_model(self) -> Model:
        model = load(self.args.model)
        self.corpus.expect(model.languages)
        self._check_languages(model)
        return model

    def _check_languages(self, model: Model) -> None:
        trained, given = model.languages, self.corpus.languages
        if not trained or not given or trained == given:
            return
        fault = f"{model.origin} is for {'-'.join(trained)}, but the corpus is {'-'.join(given)}"
        if trained == given[::-1]:
            raise UsageError(
                f"{fault}; give the sides in the model's order or, if they are, say so with "
                f"--languages {' '.join(trained)}"
            )
        if not self.args.languages:
            raise UsageError(
                f"{fault}; to use it all the same, name the languages with --languages"
            )
        self.display.note(f"Warning: {fault}.")


@contextmanager
def start(
    args: Namespace, outputs: Sequence[str | None], rereadable: bool = False
) -> Iterator[Job]:
    """`rereadable` is for a command that reads the corpus twice even when it is given a model.

    A command that has --resume keeps a journal beside the first of its outputs.
    """
    given = vars(args)
    inputs = {
        "the model": [given.get("model")],
        "the other inputs": [
            *syntax_options.input_files(args),
            given.get("dictionary"),
            given.get("scores"),
        ],
    }
    outputs = [*outputs, given.get("save_model")]
    check_paths(chain(args.corpus, *inputs.values()), outputs)
    trains_first = "save_model" in args and not args.model
    rereadable = rereadable or trains_first or bool(given.get("parser") or given.get("parses"))
    with ExitStack() as stack:
        display = stack.enter_context(Display(args.quiet))
        corpus = stack.enter_context(options.open_corpus(args, rereadable, display))
        journal = None
        if "resume" in args and (run := _describe(args, corpus, inputs, outputs[0])):
            journal = stack.enter_context(keeping(outputs[0] or "", run, args.resume, display))
        runner = workers = stack.enter_context(Runner(args.threads))
        if given.get("scheduler"):
            display.note(f"Waiting for workers at {args.scheduler}.")
            workers = stack.enter_context(open_runner(client=args.scheduler))
        yield Job(args, corpus, runner, workers, display, journal)


def _describe(
    args: Namespace, corpus: Corpus, inputs: dict[str, list[Any]], output: str | None
) -> dict[str, Any] | None:
    """All that decides a run's results, or None if it could not be resumed."""
    files = {role: [path for path in paths if path] for role, paths in inputs.items()}
    files["the corpus"] = corpus.paths
    pipes = [path for path in chain(*files.values()) if is_pipe(path)]
    if args.resume and pipes:
        name = "standard input" if pipes[0] == "-" else pipes[0]
        raise UsageError(f"cannot resume: {name} is a pipe, so it may not be the same input again")
    if args.resume and not is_replaceable(output):
        raise UsageError("--resume needs the output file of the run to go on with; give -o FILE")
    if pipes or not is_replaceable(output):
        return None
    run: dict[str, Any] = {
        role: [fingerprint(path) for path in paths if os.path.isfile(path)]
        for role, paths in files.items()
    }
    run["the corpus"].append(fingerprint_many(corpus.linked_files()))
    run["the corpus's suffixes"] = [*map(suffixes_of, files["the corpus"])]
    for name, value in vars(args).items():
        if name not in UNCOMPARED:
            run[f"the option --{name.replace('_', '-')}"] = repr(value)
    return run
