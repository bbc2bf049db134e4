import re
from random import Random

import pytest

TAGS = ["DET", "ADP", "VERB", "NOUN", "ADJ"]
RELATIONS = ["nsubj", "obj", "case", "det", "nmod:poss", "nsubj:pass"]


@pytest.fixture(autouse=True)
def parse_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def write_parses():
    """Write arbitrary but repeatable dependency trees over some texts' tokens."""

    def write(path, texts):
        random, lines = Random(0), []
        for text in texts:
            forms = re.findall(r"\w+|\S", text)
            lines.append(f"# text = {text}\n")
            order = sorted(range(len(forms)), key=lambda k: -len(forms[k]))
            heads = {k: random.choice(order[:place] or [-1]) for place, k in enumerate(order)}
            for k, form in enumerate(forms):
                tag = TAGS[min(len(form) // 2, 4)] if form.isalnum() else "PUNCT"
                relation = random.choice(RELATIONS) if heads[k] >= 0 else "root"
                lines.append(f"{k + 1}\t{form}\t_\t{tag}\t_\t_\t{heads[k] + 1}\t{relation}\t_\t_\n")
            lines.append("\n")
        path.write_text("".join(lines))
        return path

    return write
