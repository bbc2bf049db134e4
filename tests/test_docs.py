"""The manual's examples run, its other commands parse, and its links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# On these pages every example stands on the example corpus alone.
RUNNABLE = ["README.md", "docs/cli.md", "docs/python.md", "docs/alignment.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("name", RUNNABLE)
def test_examples_run(name, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    options = {"cwd": tmp_path, "check": True, "env": {**os.environ, "PYTHONPATH": str(ROOT)}}
    shell = [
        re.sub(r".*pip install.*?(&& (?=clte)|$)", "", b, flags=re.M)
        for b in blocks(ROOT / name, "sh")
    ]
    clte = f'clte() {{ {shlex.quote(sys.executable)} -m clte_fast "$@"; }}'
    subprocess.run(["bash", "-ec", "\n".join([clte, *shell])], **options)
    subprocess.run([sys.executable, "-c", "\n".join(blocks(ROOT / name, "python"))], **options)
    assert len(list(tmp_path.iterdir())) > 1


def commands(page):
    for block in blocks(page, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            if line.startswith("clte "):
                yield shlex.split(re.split(r" [|>&] ", line)[0], comments=True)[1:]


@pytest.mark.parametrize("command", [c for page in PAGES for c in commands(page)], ids=" ".join)
def test_commands_parse(command):
    parser = ArgumentParser()
    import_module(f"clte_fast.cli.{command[0]}").add_arguments(parser)
    assert parser.parse_known_intermixed_args(command[1:])[1] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
