"""Stanza (Qi and others 2020)."""

import shlex
from pathlib import Path

from clte_fast.errors import DataError, UsageError
from clte_fast.syntax.parsers.adaptor import Sentence, Token, Word

# Stanza adds `mwt` by itself, for the languages that have it.
PROCESSORS = "tokenize,pos,lemma,depparse"
# Codes that Stanza takes as another name for a language.
FOLDERS = {"zh": "zh-hans", "no": "nb"}


class Stanza:
    package = "stanza"

    @staticmethod
    def model_files(directory: str | None, language: str) -> list[Path]:
        files = sorted(Path(_resources(directory), FOLDERS.get(language, language)).rglob("*.pt"))
        if not files:
            raise _missing(directory, language)
        return files

    def __init__(self, directory: str | None, language: str) -> None:
        import stanza

        try:
            self._pipeline = stanza.Pipeline(
                language,
                dir=_resources(directory),
                processors=PROCESSORS,
                download_method=None,
                use_gpu=False,
                logging_level="ERROR",
            )
        except (FileNotFoundError, ValueError) as error:
            raise _missing(directory, language) from error
        except Exception as error:  # torch has no one class for a file that it cannot load
            raise DataError(
                f"Stanza cannot load its model for {language!r} ({type(error).__name__}); "
                f"fetch it again: {_download(directory, language)}"
            ) from error

    def parse(self, texts: list[str]) -> list[list[Sentence]]:
        import torch

        # The cores are shared out among processes, which gains more than threads do.
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            documents = self._pipeline.bulk_process(texts)
        finally:
            torch.set_num_threads(threads)
        return [
            [
                [
                    Token(
                        token.text,
                        [
                            Word(w.text, w.lemma, w.upos, w.xpos, w.feats, w.head, w.deprel)
                            for w in token.words
                        ],
                    )
                    for token in sentence.tokens
                ]
                for sentence in document.sentences
            ]
            for document in documents
        ]


def _resources(directory: str | None) -> str:
    if directory:
        return directory
    from stanza.resources.common import DEFAULT_MODEL_DIR

    return str(DEFAULT_MODEL_DIR)


def _download(directory: str | None, language: str) -> str:
    where = f", model_dir={directory!r}" if directory else ""
    code = f"import stanza; stanza.download({language!r}{where})".replace("'", '"')
    return f"python -c {shlex.quote(code)}"


def _missing(directory: str | None, language: str) -> UsageError:
    return UsageError(
        f"{_resources(directory)} has no whole Stanza model for {language!r}; "
        f"run: {_download(directory, language)}"
    )
