"""UDPipe 1 (Straka and Straková 2017)."""

import shlex
from pathlib import Path
from typing import Any

from clte_fast.errors import DataError, UsageError
from clte_fast.syntax.parsers.adaptor import Sentence, Token, Word

MODELS = "https://ufal.mff.cuni.cz/udpipe/1/models"


class UDPipe:
    package = "ufal.udpipe"

    @staticmethod
    def model_files(directory: str | None, language: str) -> list[Path]:
        if not directory:
            raise UsageError("name the folder of UDPipe's models, such as en.udpipe: udpipe:DIR")
        path = Path(directory, f"{language}.udpipe")
        if not path.is_file():
            raise UsageError(
                f"{path} does not exist; download a model for {language!r} from {MODELS}, "
                f"and run: mv MODEL.udpipe {shlex.quote(str(path))}"
            )
        return [path]

    def __init__(self, directory: str | None, language: str) -> None:
        from ufal import udpipe

        (path,) = self.model_files(directory, language)
        self._udpipe = udpipe
        self._model = udpipe.Model.load(str(path))
        if not self._model:
            raise DataError(f"{path} is not a UDPipe 1 model; download one from {MODELS}")

    def parse(self, texts: list[str]) -> list[list[Sentence]]:
        return list(map(self._sentences, texts))

    def _sentences(self, text: str) -> list[Sentence]:
        model, default = self._model, self._udpipe.Model.DEFAULT
        tokenizer = model.newTokenizer(default)
        if not tokenizer:
            raise DataError("the UDPipe model has no tokeniser")
        tokenizer.setText(text)
        sentences = []
        sentence, error = self._udpipe.Sentence(), self._udpipe.ProcessingError()
        while tokenizer.nextSentence(sentence, error):
            if not (model.tag(sentence, default, error) and model.parse(sentence, default, error)):
                break
            sentences.append(_tokens(sentence))
        if error.occurred():
            raise DataError(f"UDPipe failed on {text[:60]!r}: {error.message}")
        return sentences


def _tokens(sentence: Any) -> Sentence:
    words = [
        Word(w.form, w.lemma, w.upostag, w.xpostag, w.feats, w.head, w.deprel)
        for w in sentence.words
    ]
    joined = {token.idFirst: (token.form, token.idLast) for token in sentence.multiwordTokens}
    tokens, first = [], 1  # word 0 stands above the root
    while first < len(words):
        form, last = joined.get(first, (words[first].form, first))
        tokens.append(Token(form, words[first : last + 1]))
        first = last + 1
    return tokens
