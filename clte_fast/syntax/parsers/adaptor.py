"""What a parser must offer, and how its sentences become one CoNLL-U sentence for each text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from clte_fast.errors import UsageError


class Word(NamedTuple):
    form: str
    lemma: str | None
    upos: str | None
    xpos: str | None
    features: str | None
    head: int  # counted from 1 within the sentence; 0 for its root
    relation: str | None


class Token(NamedTuple):
    """A piece of the text, and the one or more words that it stands for."""

    form: str
    words: Sequence[Word]


Sentence = Sequence[Token]


class Adaptor(Protocol):
    package: str

    @staticmethod
    def model_files(directory: str | None, language: str) -> list[Path]:
        """The files that decide the parses. If there are none, raise and say how to get them."""

    def __init__(self, directory: str | None, language: str) -> None: ...

    def parse(self, texts: list[str]) -> list[list[Sentence]]:
        """The sentences of each text. A blank line must end a sentence."""


@contextmanager
def needing(adaptor: type[Adaptor]) -> Iterator[None]:
    """Turn a missing package into the command that installs it."""
    try:
        yield
    except ImportError as error:
        raise UsageError(
            f"{adaptor.package} cannot be imported ({error}); run: pip install {adaptor.package}"
        ) from None


def as_conllu(text: str, sentences: Iterable[Sentence]) -> str:
    """The lines of one tree, in which later sentences hang from the first root as `parataxis`."""
    lines = []
    count = root = place = 0
    for sentence in sentences:
        before = count
        for token in sentence:
            if (found := text.find(token.form, place)) >= 0:
                place = found + len(token.form)
            misc = "SpaceAfter=No" if text[place : place + 1].strip() else "_"
            if len(token.words) > 1:
                span = f"{count + 1}-{count + len(token.words)}"
                lines.append("\t".join([span, token.form, *"_______", misc]))
                misc = "_"
            for word in token.words:
                count += 1
                head, relation = word.head + before, word.relation
                if not word.head:
                    head, relation = (root, "parataxis") if root else (0, "root")
                    root = root or count
                fields = [count, *word[:5], str(head), relation, "_", misc]
                lines.append("\t".join(str(field or "_") for field in fields))
    return "".join(f"{line}\n" for line in lines)
