"""A trained language pair: what Python callers hold."""

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.links import project
from clte_fast.alignment import Aligner, load_aligner
from clte_fast.corpus.pairs import Column, Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.methods import Method, load_method
from clte_fast.methods.translation import Translation
from clte_fast.model_file import Section, write_sections
from clte_fast.output import PathLike
from clte_fast.ragged import Ragged
from clte_fast.runner import map_chunks
from clte_fast.scores import Scores
from clte_fast.scoring.explanation import Explanation, Explanations
from clte_fast.scoring.scorer import Scorer
from clte_fast.text import Tokenizer, Vocabulary
from clte_fast.text.backoff import Backoff

if TYPE_CHECKING:
    from clte_fast.cleaning.report import Report
    from clte_fast.cleaning.selection import Selection
    from clte_fast.corpus import Corpus
    from clte_fast.evaluation.labelled import Labelled
    from clte_fast.evaluation.metrics import Metrics
    from clte_fast.lexicon import Lexicon
    from clte_fast.syntax.trees import Parses

Part = TypeVar("Part")


@dataclass(frozen=True)
class About:
    languages: Sequence[str] | None
    aligner: str  # the default one
    pairs: int  # learnt from

    def __post_init__(self) -> None:
        named = ["", ""] if self.languages is None else self.languages
        kinds = [type(value) for value in (*named, self.aligner, self.pairs)]
        if isinstance(named, str) or kinds != [str, str, str, int]:
            raise ValueError(f"languages must be two codes, such as ('en', 'nl'): {self}")

    @property
    def section(self) -> Section:
        return Section({}, asdict(self))


class Model:
    """Named sections, and the parts that are built from them on first use.

    A model never changes, and any number of threads may share one.
    """

    def __init__(self, sections: Mapping[str, Section], origin: str = "the model") -> None:
        self.sections, self.origin = sections, origin
        self._parts: dict[str, Any] = {}
        self._methods: dict[str, Method] = {}

    def save(self, path: PathLike) -> None:
        write_sections(path, self.sections)

    def score(
        self,
        sources: Column,
        targets: Column,
        method: str = "translation",
        *,
        trees: "tuple[Parses, Parses] | None" = None,
        threads: int | None = None,
        client: Any = None,
    ) -> Scores:
        """Judge each pair. Two plain strings are a batch of one. `client` is a Dask cluster's."""
        chunks = Pairs.from_strings(sources, targets, trees).chunks()
        return Scores.concatenate(map_chunks(self.method(method).score, chunks, threads, client))

    @overload
    def align(self, source: str, target: str, **options: Any) -> NDArray[np.int32]: ...
    @overload
    def align(self, source: Column, target: Column, **options: Any) -> Ragged: ...
    def align(
        self,
        source: Column,
        target: Column,
        *,
        threads: int | None = None,
        client: Any = None,
        **options: Any,
    ) -> NDArray[np.int32] | Ragged:
        """One pair's (i, j) links; for lists, each pair's. The options are those of `links`."""
        chunks = Pairs.from_strings(source, target).chunks()
        found = map_chunks(lambda pairs: self.links(pairs, **options), chunks, threads, client)
        return found[0][0] if isinstance(source, str) else Ragged.concatenate(found)

    def links(
        self,
        pairs: Pairs,
        tokenized: bool = False,
        symmetrize: str = "posterior",
        aligner: str | None = None,
    ) -> Ragged:
        """Positions count the tokens that `tokenize` gives or, with `tokenized`, the text's own
        space-separated ones."""
        tokens = self.tokenizer.encode(pairs, fields=tokenized)
        links = self.aligner(aligner).links(tokens, symmetrize)
        return Ragged(*project(links, *tokens.spans)) if tokens.spans else links

    @overload
    def explain(self, source: str, target: str) -> Explanation: ...  # type: ignore[overload-overlap]
    @overload
    def explain(
        self, source: Column, target: Column, *, threads: int | None = None
    ) -> Explanations: ...
    def explain(
        self, source: Column, target: Column, *, threads: int | None = None
    ) -> Explanation | Explanations:
        """A pair's verdict, tokens, links and missing spans; for lists, each pair's."""
        pairs = Pairs.from_strings(source, target)
        parts = map_chunks(self.scorer.explain, pairs.chunks(), threads)
        found = Explanations.concatenate(pairs, parts)
        return found[0] if isinstance(source, str) else found

    def tokenize(self, text: str) -> list[str]:
        """The text's tokens, as they are written in it."""
        spans = self.tokenizer.encode(Pairs.from_strings(text, ""), spans=True).spans
        assert spans is not None
        return [text[start:end] for start, end in spans[0].values]

    def filter(self, sources: Column, targets: Column, **rules: Any) -> "Selection":
        """Which pairs to keep, and why not the others; see cleaning.api.filter_pairs."""
        from clte_fast.cleaning.api import filter_pairs

        return filter_pairs(self, sources, targets, **rules)

    def report(
        self, sources: "Column | Corpus", targets: Column | None = None, **options: Any
    ) -> "Report":
        """One HTML page about the pairs; see cleaning.api.report."""
        from clte_fast.cleaning.api import report

        return report(self, sources, targets, **options)

    def fit(
        self, labelled: "Labelled", method: str = "translation", threshold: str = "best"
    ) -> "Model":
        """A model that also holds what the method learns from labelled pairs."""
        from clte_fast.evaluation.experiments import fit

        return fit(self, labelled, method, threshold)

    def evaluate(self, labelled: "Labelled", *methods: Any, **options: Any) -> dict[str, "Metrics"]:
        """Each method's accuracy, precision, recall and F1; see evaluation.experiments.evaluate."""
        from clte_fast.evaluation.experiments import evaluate

        return evaluate(self, labelled, *methods, **options)

    def with_sections(self, sections: Mapping[str, Section]) -> "Model":
        """A model that also has these sections, in place of any of the same names."""
        model = Model(ChainMap(dict(sections), self.sections), self.origin)  # type: ignore[arg-type]
        if not self._parts.keys() & sections.keys():
            model._parts = dict(self._parts)
        return model

    @property
    def about(self) -> About:
        return self.part("about", lambda section: About(**section.settings))

    @property
    def languages(self) -> tuple[str, str] | None:
        named = self.about.languages
        return (named[0], named[1]) if named else None

    @property
    def tokenizer(self) -> Tokenizer:
        return self.part("alphabet", Tokenizer)

    @property
    def backoff(self) -> Backoff:
        return self.part("words", lambda section: Backoff(section, self.tokenizer))

    @property
    def vocabulary(self) -> Vocabulary:
        """The whole words of both languages. `backoff.counts` has a row for each."""
        return self.backoff.words

    @property
    def lexicon(self) -> "Lexicon":
        """The dictionaries and the thesaurus."""
        from clte_fast.lexicon import Lexicon

        return Lexicon.of(self)

    @property
    def scorer(self) -> Scorer:
        return cast(Translation, self.method("translation")).scorer

    def aligner(self, name: str | None = None) -> Aligner:
        name = name or self.about.aligner
        if f"aligner/{name}" not in self.sections:
            raise UsageError(f"{self.origin} has no {name} aligner; train with --aligner {name}")
        return self.part(f"aligner/{name}", lambda part: load_aligner(part, self.backoff))

    def method(self, name: str) -> Method:
        if name not in self._methods:
            self._methods[name] = load_method(name, self)
        return self._methods[name]

    def part(self, name: str, build: Callable[[Section], Part]) -> Part:
        """What `build` makes of a section, made once."""
        if name not in self._parts:
            if name not in self.sections:
                raise DataError(f"{self.origin} has no {name} section; train it again")
            try:
                self._parts[name] = build(self.sections[name])
            except (DataError, UsageError):
                raise
            except (ValueError, TypeError, LookupError, OverflowError) as error:
                raise DataError(f"{self.origin} is damaged in section {name!r}: {error}") from error
        part: Part = self._parts[name]
        return part
