"""The compiled comparisons of trees, against the thesis's definitions in plain Python."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.special import expit

import clte_fast
from clte_fast._core.node_scores import FEATURES
from clte_fast.cli import main
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.evaluation.labelled import Labelled, Scheme
from clte_fast.kernels.tree_edit import weighted_tree_edit_distance
from clte_fast.kernels.triples import match_triples
from clte_fast.lexicon import Lexicon
from clte_fast.methods.phrasal import NP, PP, VP, chunks
from clte_fast.methods.triples import DEFAULT_WEIGHTS, MATCH_FLOOR, WEIGHTS_SECTION
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged
from clte_fast.scores import Label
from clte_fast.syntax import align_trees, read_treebank, read_trees
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.node_model import SECTION, NodeModel
from clte_fast.syntax.sampling import sample_pairs
from clte_fast.syntax.tagsets import plain_relation
from clte_fast.syntax.training import train_nodes
from clte_fast.syntax.trees import Column

METHODS = [
    "synalign",
    "synalign:aggregate=structural",
    "triples",
    "tree-edit",
    "phrasal",
    "skeleton",
]
SIMILARITY = FEATURES[0].index("similarity")


@pytest.fixture(scope="module")
def parsed(write_parses, tmp_path_factory):
    def parsed(sources, targets):
        path = tmp_path_factory.mktemp("parses") / "side"
        trees = tuple(read_trees(write_parses(path, texts)) for texts in (sources, targets))
        return Pairs.from_strings(sources, targets, trees)

    return parsed


@pytest.fixture(scope="module")
def model(example_model, example, parsed):
    pairs = parsed(example[0][:300], example[1][:300])
    return example_model.with_sections(train_nodes(example_model, [pairs]))


@pytest.fixture(scope="module")
def pairs(example, parsed):
    """Translations, pairs that are none, a long pair and pairs with a single word."""
    en, nl = example
    sources = [*en[300:320], *en[:5], " ".join(en[:7]), "salt", en[9]]
    return parsed(sources, [*nl[300:320], *nl[5:10], " ".join(nl[:6]), "zout", "zout"])


@pytest.fixture(scope="module")
def described(model, pairs):
    """Each pair's two trees, and the matrices of their words and of their phrases."""
    scorer = Comparison.of(model, pairs).scorer(NodeModel.of(model))
    return [(*trees, *scorer.matrices(k)) for k, trees in enumerate(zip(*pairs.trees, strict=True))]


def path(tree, node):
    """The node and those above it."""
    return [node, *path(tree, tree.parents[node])] if node >= 0 else []


def span(tree, phrase):
    return [word for word in range(len(tree.forms)) if phrase in path(tree, word)]


def syntax_features(nodes, source, i, target, j):
    depths = [[len(path(t, k)) - 1 for k in range(len(t.tags))] for t in (source, target)]

    def maps(pair, learnt):
        return float(pair[0] == pair[1] or pair in learnt)

    p, q = source.parents[i], target.parents[j]
    above = min(p, q) >= 0 and maps((source.tags[p], target.tags[q]), nodes.tags)
    rho = 1 / (source.parents.count(p) * target.parents.count(q))
    return {
        "path": abs(depths[0][i] - depths[1][j]),
        "relative_path": abs(depths[0][i] / max(depths[0]) - depths[1][j] / max(depths[1])),
        "tag": 1 if maps((source.tags[i], target.tags[j]), nodes.tags) else rho * above,
        "relation": maps((source.relations[i], target.relations[j]), nodes.relations),
    }


def test_features_follow_their_definitions(model, described):
    nodes, lexicon = NodeModel.of(model), Lexicon.of(model)
    nodes_checked = 0
    for source, target, words, phrases in described[:3] + described[-3:]:
        n, m = words.shape[:2]
        like = np.pad(words[..., SIMILARITY], (0, 1))  # index -1 finds a zero
        forward = [lexicon.dictionary(0)[max(lexicon.find(form), 0)] for form in source.forms]
        backward = [lexicon.dictionary(1)[max(lexicon.find(form), 0)] for form in target.forms]
        for i, j in list(np.ndindex(n, m))[:: n // 10 + 1]:
            expected = syntax_features(nodes, source, i, target, j) | {
                "forward": forward[i][1][forward[i][0] == lexicon.find(target.forms[j])].sum(),
                "backward": backward[j][1][backward[j][0] == lexicon.find(source.forms[i])].sum(),
                "governors": like[source.heads[i], target.heads[j]],
                "neighbours": (like[i - 1, j - 1] + like[i + 1, j + 1]) / 2,
                "rival": (like[i].max() + like[:, j].max()) / 2 - like[i, j],
            }
            found = dict(zip(FEATURES[0], words[i, j], strict=False))
            assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-5)
            assert (found["spelling"] == 1) == (source.forms[i].lower() == target.forms[j].lower())
            floor = max(found["forward"] ** 0.5, found["backward"] ** 0.5, found["spelling"])
            assert floor - 1e-5 <= found["similarity"] <= max(floor, 0.75) + 1e-5
        for i, j in list(np.ndindex(phrases.shape[:2]))[:: n // 10 + 1]:
            a, b = span(source, n + i), span(target, m + j)
            covered = [like[np.ix_(a, b)].max(axis=axis).mean() for axis in (1, 0)]
            expected = syntax_features(nodes, source, n + i, target, m + j) | {
                "similarity": like[source.heads[n + i], target.heads[m + j]],
                "source_covered": covered[0],
                "target_covered": covered[1],
                "both_covered": min(covered),
                "size": min(len(a), len(b)) / max(len(a), len(b)),
                "first": like[a[0], b[0]],
                "last": like[a[-1], b[-1]],
            }
            found = dict(zip(FEATURES[1], phrases[i, j], strict=False))
            assert found == pytest.approx(expected, abs=1e-5)
            nodes_checked += 1
        for matrix, weights in zip((words, phrases), nodes.weights, strict=True):
            expected = expit(matrix[..., :-1] @ weights[:-1] + weights[-1])
            np.testing.assert_allclose(matrix[..., -1], expected, atol=1e-5)
    assert nodes_checked > 100


def test_cognates_and_other_forms(model, parsed):
    pairs = parsed(["Zorbanesian onion"], ["Zorbanesisch uien fluit"])
    words = Comparison.of(model, pairs).scorer(NodeModel.of(model)).matrices(0)[0]
    assert 0.2 < words[0, 0, FEATURES[0].index("spelling")] < 0.9
    assert words[0, 2, SIMILARITY] == words[1, 2, SIMILARITY] == 0


def structural(own, other, partners, scores, node, partner):
    if node < len(own.forms):
        return scores[node]
    return sum(
        structural(own, other, partners, scores, child, partners[child])
        for child, parent in enumerate(own.parents)
        if parent == node and partner in path(other, partners.get(child, -1))
    )


def test_alignment_and_aggregation(model, pairs, described):
    alignment = align_trees(model, *pairs.trees)
    summed, nested = (model.method(name).score(pairs).score for name in METHODS[:2])
    for k, (source, target, *matrices) in enumerate(described):
        best = sum(m[..., -1][linear_sum_assignment(1.0 - m[..., -1])].sum() for m in matrices)
        assert alignment.sum[k] == pytest.approx(best, abs=1e-4)
        assert alignment.scores[k].sum() == pytest.approx(best, abs=1e-4)
        assert summed[k] == pytest.approx(best / len(target.tags), abs=1e-4)
        links = alignment.links()[k].tolist()
        for side, (own, other) in enumerate([(source, target), (target, source)]):
            partners = {link[side]: link[1 - side] for link in links}
            scores = {link[side]: alignment.scores[k][link[0]] for link in links}
            tops = len(own.tags) - 1, len(other.tags) - 1
            expected = structural(own, other, partners, scores, *tops)
            assert alignment.structural[k, side] == pytest.approx(expected, abs=1e-4)
        assert nested[k] == pytest.approx(expected / len(target.forms), abs=1e-4)


@pytest.mark.parametrize("backward", [False, True])
def test_tree_edit(model, pairs, described, backward):
    method = model.method("tree-edit:insert=2,delete=0.1,substitute=1.5")
    found, tags = method.similarity(pairs, backward).values, NodeModel.of(model).tags
    for value, (source, target, words, _) in zip(found, described, strict=True):
        n, m = words.shape[:2]
        allowed = [[a == b or (a, b) in tags for b in target.tags[:m]] for a in source.tags[:n]]
        changes = np.where(allowed, 1.5 * (1 - words[..., -1]), np.inf)
        text, hypothesis = (source.heads[:n], target.heads[:m])[:: -1 if backward else 1]
        distance = weighted_tree_edit_distance(
            text, hypothesis, 2, 0.1, changes.T if backward else changes
        )
        assert value == pytest.approx(max(0, 1 - distance / (2 * len(hypothesis))), abs=1e-5)
    assert found.max() > 0.3


@pytest.mark.parametrize("backward", [False, True])
def test_triples(model, pairs, described, backward):
    found = model.method("triples").similarity(pairs, backward).values
    for value, (*trees, words, _) in zip(found, described, strict=True):
        sides = [
            [
                ((side, tree.heads[k]), plain_relation(tree.relations[k]), (side, k))
                for k in range(len(tree.forms))
                if tree.heads[k] >= 0 and tree.tags[k] != "PUNCT"
            ]
            or [((side, 0), "root", (side, 0))]
            for side, tree in enumerate(trees)
        ]
        equivalents = {}
        for i, j in np.argwhere(words[..., SIMILARITY] > MATCH_FLOOR).tolist():
            equivalents.setdefault((0, i), []).append((1, j))
            equivalents.setdefault((1, j), []).append((0, i))
        text, hypothesis = sides[:: -1 if backward else 1]
        counts = match_triples(text, hypothesis, equivalents)
        assert value == pytest.approx(np.dot(counts, DEFAULT_WEIGHTS) / len(hypothesis))


def test_chunks_and_cosines_by_hand(model, tmp_path):
    (tmp_path / "trees").write_text(
        "(S (NP (NN 11)) (VP (VB 12) (NP (NN 13)) (PP (IN 14) (NP (JJ 15) (NN 16)))) (. .))\n"
        "(S (NP (NN 11)) (VP (VB 17) (PP (IN 14) (NP (NN 13)))))"
    )
    # Numbers that the model has never seen all weigh the same, and match only themselves.
    (tmp_path / "trees").write_text((tmp_path / "trees").read_text().replace(" 1", " 987651"))
    trees = read_trees(tmp_path / "trees")
    assert chunks(trees)[:6].tolist() == [NP, VP, NP, PP, PP, PP]
    texts, sides = list(trees.texts), (trees.take([0]), trees.take([1]))
    phrasal, skeleton = (model.score(*texts, name, trees=sides).score[0] for name in METHODS[-2:])
    assert phrasal == pytest.approx(0.35 / 2**0.5 + 0.3 / 6**0.5)
    assert skeleton == pytest.approx(0.6 / 6**0.5 + 0.4 / 6**0.5)


@pytest.mark.parametrize("name", METHODS)
def test_scores_are_alike_in_any_batch(model, pairs, name):
    method = model.method(name)
    scores = method.score(pairs).score
    assert scores[:20].mean() > 1.5 * scores[20:25].mean()
    assert 0 <= scores.min() <= scores.max() <= 1
    assert [method.score(pairs.take([k])).score[0] for k in range(len(pairs))] == scores.tolist()
    assert len(method.score(pairs.take(slice(0)))) == 0


@pytest.mark.parametrize("name", METHODS)
def test_refused_pairs_keep_their_rows(model, parsed, name):
    pairs = parsed(["", "salt " * 1001, "the salt", "salt"], ["zout", "zout", "het zout", " "])
    scores = model.method(name).score(pairs)
    assert scores.reason.tolist() == ["empty", "too_long", "", "empty"]
    assert (scores.score > 0).tolist() == [False, False, True, False]
    flagged = replace(pairs, sources=pairs.targets, bad=np.ones(4, bool))
    assert set(model.method(name).score(flagged).reason) == {"bad_line"}
    assert model.method(name).score(pairs.take([0])).reason.tolist() == ["empty"]


@pytest.mark.parametrize("name", ["triples", "phrasal"])
def test_many_matches_are_taken_in_parts(model, pairs, name, monkeypatch):
    whole = model.method(name).score(pairs).score
    sizes = [
        len(Comparison.of(model, pairs.take([k])).by_similar_words(0.1, lambda _, found: found))
        for k in range(len(pairs))
    ]
    monkeypatch.setattr("clte_fast.syntax.comparison.MAX_MATCHES", max(sizes))
    assert model.method(name).score(pairs).score.tolist() == whole.tolist()
    parts = Comparison.of(model, pairs).by_similar_words(0.1, lambda part, _: np.array([len(part)]))
    assert len(parts) > 1


def test_fitting_learns_what_the_model_lacks(example_model, model, example, parsed):
    en, nl = example
    pairs = parsed(en[:100] * 2, nl[:100] + nl[100:200])
    labels = np.repeat([Label.FORWARD, Label.NO_ENTAILMENT], 100).astype(np.uint8)
    labelled = Labelled(pairs, labels, Scheme.TWO_WAY)
    for name, section in [("synalign", SECTION), ("triples", WEIGHTS_SECTION)]:
        method = example_model.method(name)
        sections = method.fit(labelled)
        assert section in sections
        assert np.mean(method.using(sections).score(pairs).label_code == labels) > 0.8
    assert SECTION not in model.method("synalign").fit(labelled)


def test_mappings_are_learnt_from_a_treebank(example_model, data):
    path = data / "treebanks/lingua-align-europarl-en-nl/nl-en_125.xml"
    model = example_model.with_sections(train_nodes(example_model, treebank=path))
    nodes = NodeModel.of(model)
    assert {("IN", "prep"), ("NN", "noun"), ("NP", "np"), ("S", "smain")} <= nodes.tags
    assert ("NN", "verb") not in nodes.tags
    assert ("nsubj", "su") in nodes.relations
    sources, targets, gold = read_treebank(path)
    found = align_trees(model, sources, targets).links(0.5)
    links = [{(k, *link) for k, rows in enumerate(side) for link in rows} for side in (found, gold)]
    assert len(links[0] & links[1]) > 0.6 * len(links[0]) > 0


def test_the_sample_is_the_same_for_any_chunks():
    texts = list(map(str, range(100)))
    whole = Pairs.from_strings(texts, texts)
    for size in (1, 7, 100):
        parts = sample_pairs((whole.take(slice(k, k + size)) for k in range(0, 100, size)), 30)
        assert [text for part in parts for text in part.sources] == texts[::4]


def test_what_is_missing_or_damaged(example_model, model, pairs):
    with pytest.raises(UsageError, match="--parser or --parses"):
        model.score("a", "b", "synalign")
    with pytest.raises(UsageError, match="has no node model"):
        example_model.method("synalign").score(pairs)
    settings = model.sections[SECTION].settings
    for weights in (np.zeros(3), np.full((2, 12), np.nan)):
        damaged = example_model.with_sections({SECTION: Section({"weights": weights}, settings)})
        with pytest.raises(DataError, match="damaged"):
            damaged.method("synalign").score(pairs)
    source, target = pairs.trees
    for column in (Column.TAG, Column.RELATION, Column.PARENT, Column.HEAD):
        values = source.nodes.values.copy()
        values[0, column] = 10**6
        with pytest.raises(ValueError, match="malformed"):
            align_trees(model, replace(source, nodes=Ragged(values, source.nodes.offsets)), target)


def test_the_command_line(example, write_parses, tmp_path, capsys):
    corpus, parses = [], []
    for texts, end in zip(example, ("en", "nl"), strict=True):
        (tmp_path / f"c.{end}").write_text("\n".join(texts))
        corpus.append(str(tmp_path / f"c.{end}"))
        parses.append(str(write_parses(tmp_path / f"{end}.conllu", texts)))
    path = str(tmp_path / "model.clte")
    score = ["score", *corpus, "--method", "synalign", "--score-only", "-q", "--parses", *parses]
    assert main([*score, "--save-model", path]) == 0
    out = capsys.readouterr().out
    trees = tuple(map(read_trees, parses))
    expected = clte_fast.load(path).score(*example, "synalign", trees=trees).score
    np.testing.assert_allclose(np.array(out.split(), float), expected, atol=1e-3)
    plain = [sys.executable, "-m", "clte_fast", *score, "-m", path, "--threads", "1"]
    assert subprocess.check_output(plain, env=os.environ | {"CLTE_SIMD": "plain"}, text=True) == out

    nl = example[1]
    for texts, message in [
        (nl[:5] + nl[6:], "(sentence 6): the parse is of"),
        (nl[:-1], f"sentence {len(nl):,} of the corpus has no parse"),
        ([*nl, "Meer."], f"the corpus has only {len(nl):,} rows"),
    ]:
        write_parses(tmp_path / "nl.conllu", texts)
        assert main([*score, "-m", path, "-o", str(tmp_path / "scores")]) == 1
        assert message in capsys.readouterr().err
        assert not (tmp_path / "scores").exists()
