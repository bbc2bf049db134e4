"""Input past a limit is refused in a process with 1 GB of memory and 20 seconds of CPU."""

import gzip

import pytest

CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
"""
TMX = b'<tmx><header/><body><tu><tuv xml:lang="en"><seg>'
# A name, how the file starts, what it then repeats for 4 GB, and the refusal.
ENDLESS = [
    ("c.tsv", b"a\tb\n", b"\t", "line 2: over 32 MB without a line feed"),
    ("c.csv", b'en,nl\n"a', b"\n", "line 2: a quoted cell"),
    ("c.csv", b'en,nl\n"a', b"x" * (2**20 - 1) + b"\n", "line 2: a quoted cell"),
    ("c.tmx", TMX, b"<hi>", "nested over 256 deep"),
    ("c.tmx", TMX, b"text", "over 32 MB"),
    ("c.tmx", TMX + b"<!--", b"text", "over 32 MB"),
    ("links.xml", b"<TEI.2>", b"<div>", "nested over 256 deep"),
    ("links.xml", b"<TEI.2>", b"text", "over 32 MB"),
]


@pytest.mark.parametrize(
    ("name", "start", "repeated", "refusal"), ENDLESS, ids=[f"{e[0]} {e[3]}" for e in ENDLESS]
)
def test_endless_input(spawn, write, model_path, name, start, repeated, refusal):
    megabyte = gzip.compress(repeated * (2**20 // len(repeated)))
    write(name, gzip.compress(start) + megabyte * 4096)
    process = spawn("score", name, "-m", model_path, "--threads", 2, before=CAPS)
    assert refusal in process.communicate()[1].decode()
    assert process.returncode == 1


def test_long_pairs(spawn, two_files, model_path):
    pair = "Add the salt and the pepper ", "Voeg het zout en de peper "
    files = two_files(
        [[side * (words // 6) for side in pair] for words in (600, 20_000, 4_000_000, 6)]
    )
    out, _ = spawn("score", *files, "-m", model_path, "--threads", 2, before=CAPS).communicate()
    assert [line.endswith(b"too_long") for line in out.splitlines()[1:]] == [0, 1, 1, 0]
