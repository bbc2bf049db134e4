"""The model file: named sections of settings and flat arrays, mapped into memory.

    magic (8 bytes) | version | header size | header CRC-32 (uint32 each) | JSON header | arrays

All is little-endian, and each array starts at a multiple of 64 bytes.
"""

import json
import mmap
import struct
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.errors import DataError
from clte_fast.output import PathLike, replacing

MAGIC = b"CLTEFAST"
VERSION = 1
PREAMBLE = struct.Struct("<8sIII")
ALIGNMENT = 64


@dataclass(frozen=True, eq=False)
class Section:
    """One part of a model: numeric arrays, and settings that JSON can hold."""

    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)


def write_sections(path: PathLike, sections: Mapping[str, Section]) -> None:
    header: dict[str, Any] = {"size": 0, "sections": {}}
    blocks = []
    for name, section in sorted(sections.items()):
        entries = {}
        for key, array in sorted(section.arrays.items()):
            block = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
            entries[key] = [array.dtype.str, array.shape, header["size"], zlib.crc32(block)]
            header["size"] += _aligned(len(block))
            blocks.append(block)
        header["sections"][name] = {"settings": dict(section.settings), "arrays": entries}
    text = json.dumps(header, sort_keys=True).encode()
    start = PREAMBLE.pack(MAGIC, VERSION, len(text), zlib.crc32(text)) + text
    with replacing(path) as draft, draft.open("wb") as stream:
        for block in (memoryview(start), *blocks):
            stream.write(block)
            stream.write(bytes(-len(block) % ALIGNMENT))


class ModelFile(Mapping[str, Section]):
    """The sections of a file. Each is checked on first use, so that start-up stays quick."""

    def __init__(self, path: PathLike) -> None:
        self.path = path
        with open(path, "rb") as stream:
            preamble = stream.read(PREAMBLE.size)
            if not preamble or not MAGIC.startswith(preamble[: len(MAGIC)]):
                raise DataError(f"{path} is not a clte_fast model; `clte train` makes one")
            self._data = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        self._need(PREAMBLE.size)
        _, version, size, checksum = PREAMBLE.unpack(preamble)
        if version > VERSION:
            raise DataError(
                f"{path} has the newer format version {version}, and this release reads up to "
                f"{VERSION}; upgrade clte_fast"
            )
        self._need(PREAMBLE.size + size)
        text = self._data[PREAMBLE.size : PREAMBLE.size + size]
        if zlib.crc32(text) != checksum:
            raise self._damaged("header")
        self._start = _aligned(PREAMBLE.size + size)
        try:
            header = json.loads(text)
            self._entries, end = dict(header["sections"]), self._start + header["size"]
        except (ValueError, TypeError, KeyError):
            raise self._damaged("header") from None
        self._need(end)
        self._checked: dict[str, Section] = {}

    def __getitem__(self, name: str) -> Section:
        if name not in self._checked:
            entry = self._entries[name]
            try:
                arrays = {key: self._array(*place) for key, place in entry["arrays"].items()}
                self._checked[name] = Section(arrays, entry["settings"])
            except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
                raise self._damaged(f"section {name!r}") from None
        return self._checked[name]

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def _array(self, dtype: str, shape: list[int], offset: int, checksum: int) -> NDArray[Any]:
        array = np.frombuffer(self._data, dtype, int(np.prod(shape)), self._start + offset)
        if offset % ALIGNMENT or zlib.crc32(array.data) != checksum:
            raise ValueError
        return array.reshape(shape)

    def _need(self, size: int) -> None:
        if len(self._data) < size:
            raise DataError(
                f"{self.path} is truncated: it has {len(self._data):,} bytes of at least "
                f"{size:,}; copy or train it again"
            )

    def _damaged(self, part: str) -> DataError:
        return DataError(f"{self.path} is damaged in its {part}; copy or train it again")


def _aligned(size: int) -> int:
    return size + -size % ALIGNMENT
