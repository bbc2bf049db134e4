"""`opus:NAME/en-nl`: a corpus of OPUS (Tiedemann 2012), downloaded once into a cache."""

import os
import re
from pathlib import Path

from clte_fast.corpus.pairs import CHUNK_BYTES
from clte_fast.errors import DataError, UsageError
from clte_fast.output import cache_folder, replacing
from clte_fast.progress import Progress

PREFIX = "opus:"
SERVER = "https://object.pouta.csc.fi"
VERSIONS = {"JRC-Acquis": "v3.0", "Europarl": "v8"}
NAME = re.compile(r"opus:(\w[\w.-]*)(?:/(\w[\w.-]*))?/(\w+)-(\w+)", re.ASCII)
TIMEOUT_SECONDS = 60


def fetch(name: str, progress: Progress) -> tuple[Path, tuple[str, str]]:
    """The zip's path, and the languages in the order that `name` has them."""
    if not (match := NAME.fullmatch(name)):
        raise UsageError(f"expected opus:CORPUS/en-nl or opus:CORPUS/VERSION/en-nl, not {name}")
    corpus = next((known for known in VERSIONS if known.lower() == match[1].lower()), match[1])
    if not (version := match[2] or VERSIONS.get(corpus)):
        raise UsageError(f"name the version too, as in opus:{corpus}/v1/{match[3]}-{match[4]}")
    source, target = (tag[:2].lower() + tag[2:] for tag in (match[3], match[4]))
    place = f"OPUS-{corpus}/{version}/moses/{'-'.join(sorted((source, target)))}.txt.zip"
    path = cache_folder() / "opus" / place
    if not path.is_file():
        server = os.environ.get("CLTE_OPUS_URL", SERVER).rstrip("/")
        _download(f"{server}/{place}", path, progress)
    return path, (source, target)


def _download(url: str, path: Path, progress: Progress) -> None:
    import zipfile
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import urlopen

    progress.note(f"Downloading {url} to {path}")
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            advance = progress.stage("Downloading bytes", response.length)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                with draft.open("wb") as stream:
                    while block := response.read(CHUNK_BYTES):
                        advance(stream.write(block))
                if response.length or not zipfile.is_zipfile(draft):
                    raise DataError(f"{url} broke off, or is not a zip; try again")
    except HTTPError as error:
        hint = "; check the corpus's name, version and languages" * (error.code in (403, 404))
        raise DataError(f"cannot download {url}: HTTP {error.code}{hint}") from None
    except (URLError, HTTPException, ConnectionError, TimeoutError) as error:
        raise DataError(f"cannot download {url}: {getattr(error, 'reason', error)}") from None
