"""The data that NLTK's downloader fetches. It is read directly: importing NLTK takes a second."""

import os
import sys
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from clte_fast.errors import DataError

# The lexical methods need these together, so one command fetches them all.
USUAL = ("wordnet", "wordnet_ic", "stopwords")


@dataclass(frozen=True)
class NltkPackage:
    """One of NLTK's corpora: a folder, or the zip file that holds that folder."""

    path: Path

    @classmethod
    def find(cls, name: str) -> Self:
        for folder in search_path():
            for path in (Path(folder, "corpora", name), Path(folder, "corpora", f"{name}.zip")):
                if path.exists():
                    return cls(path.resolve())
        packages = " ".join(USUAL) if name in USUAL else name
        raise DataError(
            f"NLTK's data package {name!r} is missing; fetch it with `python -m nltk.downloader "
            f"{packages}`, or set NLTK_DATA to the folder that holds it"
        )

    @property
    def origin(self) -> str:
        """Changes whenever the data does."""
        files = sorted(self.path.rglob("*")) if self.path.is_dir() else [self.path]
        stamps = [(status.st_size, status.st_mtime_ns) for status in map(os.stat, files)]
        return f"{self.path} {stamps}"

    def names(self) -> list[str]:
        """The files, relative to the package's folder."""
        if self.path.is_dir():
            return [str(file.relative_to(self.path)) for file in sorted(self.path.rglob("*"))]
        try:
            with zipfile.ZipFile(self.path) as archive:
                return [name.partition("/")[2] for name in archive.namelist()]
        except zipfile.BadZipFile:
            raise self.damaged("list of files") from None

    def lines(self, name: str) -> list[str]:
        try:
            folder = self.path if self.path.is_dir() else zipfile.Path(self.path) / self.path.stem
            return (folder / name).read_text("utf-8").splitlines()
        except (FileNotFoundError, KeyError, UnicodeError, zipfile.BadZipFile, zlib.error):
            raise self.damaged(name) from None

    def damaged(self, name: str) -> DataError:
        return DataError(
            f"{self.path} has no readable {name}; fetch it again with "
            f"`python -m nltk.downloader --force {self.path.name.removesuffix('.zip')}`"
        )


def search_path() -> list[str]:
    """The folders that NLTK searches, with any that this program has added to its list."""
    named = [*os.environ.get("NLTK_DATA", "").split(os.pathsep), "~/nltk_data"]
    roots = [f"{sys.prefix}/{name}" for name in ("", "share", "lib")]
    roots += [f"/usr/{name}" for name in ("share", "local/share", "lib", "local/lib")]
    added = getattr(sys.modules.get("nltk.data"), "path", [])
    folders = [*named, *(f"{root}/nltk_data" for root in roots), *added]
    return [os.path.expanduser(folder) for folder in folders if folder]
