"""What every command over a corpus does: check paths, get a model, and run over the chunks."""

from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TypeVar

from clte_fast.api import load
from clte_fast.cli import options
from clte_fast.cli.display import Display
from clte_fast.corpus import Corpus
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.model import Model
from clte_fast.output import check_writable, refuse_overwriting
from clte_fast.runner import Runner

Result = TypeVar("Result")


@dataclass
class Job:
    args: Namespace
    corpus: Corpus
    runner: Runner
    display: Display

    def model(self, aligners: Sequence[str] = (), scorer: bool = True) -> Model:
        """The model of -m, or else one trained on the corpus, with at least the parts named."""
        if self.args.model:
            model = load(self.args.model)
            self._check_languages(model)
            return model
        model = self.train(aligners, scorer or bool(self.args.save_model))
        if self.args.save_model:
            model.save(self.args.save_model)
        return model

    def train(self, aligners: Sequence[str] = (), scorer: bool = True) -> Model:
        from clte_fast.training import train_model

        languages = self.corpus.languages
        return train_model(self.corpus, self.runner, self.display, languages, aligners, scorer)

    def map(self, work: Callable[[Pairs], Result], stage: str) -> Iterator[Result]:
        """work(chunk) for each chunk of the corpus, in order."""
        advance = self.display.stage(stage)
        for count, result in self.runner.map(lambda pairs: (len(pairs), work(pairs)), self.corpus):
            yield result
            advance(count)

    def _check_languages(self, model: Model) -> None:
        trained, given = model.languages, self.corpus.languages
        if trained and given and trained != given:
            raise UsageError(
                f"{model.origin} is for {'-'.join(trained)}, but the corpus is {'-'.join(given)}; "
                "give the sides in the model's order, or name their languages with --languages"
            )


@contextmanager
def start(
    args: Namespace, outputs: Sequence[str | None], rereadable: bool = False
) -> Iterator[Job]:
    """`rereadable` is for a command that reads the corpus twice even when it is given a model."""
    model = vars(args).get("model")
    outputs = [*outputs, vars(args).get("save_model")]
    refuse_overwriting([*args.corpus, model], outputs)
    check_writable(outputs)
    with ExitStack() as stack:
        trains_first = "model" in args and not model
        corpus = stack.enter_context(options.open_corpus(args, rereadable or trains_first))
        runner = stack.enter_context(Runner(args.threads))
        yield Job(args, corpus, runner, stack.enter_context(Display(args.quiet)))
