from itertools import combinations, product
from math import factorial

import numpy as np
import pytest
from nltk.translate import AlignedSent, IBMModel3, IBMModel4
from nltk.translate.ibm_model import AlignmentInfo

import clte_fast
from clte_fast._core.climbing import TABLES, WORD_CLASSES
from clte_fast.alignment.fertility import TABLE_NAMES, FertilityAligner
from clte_fast.alignment.word_classes import learn_classes
from clte_fast.corpus.pairs import Pairs
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged

P1, REACH = 0.1, 16
TINY = [
    ("the onion", "de ui erbij"),
    ("add the salt", "voeg het zout toe"),
    ("stir it very well", "goed roeren"),
    ("salt", "wat zout"),
]


@pytest.fixture(scope="module")
def trained(example):
    return clte_fast.train(*example, aligners=["ibm4", "ibm3"], threads=2)


@pytest.fixture(params=list(product((3, 4), range(len(TINY)), (0, 1))), ids=str)
def case(request, trained):
    """Random tables, so that no two of their cells can be confused; and no pruning."""
    number, k, side = request.param
    random = np.random.default_rng(k)
    tables = np.empty(2, TABLES)
    for name in TABLE_NAMES:
        tables[name] = random.uniform(0.05, 1, tables[name].shape)
    hmm = trained.aligner("ibm4")
    settings = {"model": number, "p1": P1, "null_share": 0.2, "floor": 0}
    aligner = FertilityAligner(hmm, tables, hmm.classes, settings)
    counts = np.zeros(2, TABLES)
    tokens = trained.tokenizer.encode(Pairs.from_strings(*TINY[k]))
    return number, aligner.batch(tokens, counts=counts), side, tables[side], counts[side]


def nltk_probability(number, problem, tables):
    """NLTK's model, given our tables. It counts from 1, and null is 0."""
    lexical, rows, cept_classes, word_classes = problem
    m, n = len(word_classes), len(rows)
    words, cepts = [f"w{j}" for j in range(m)], [f"c{i}" for i in range(n)]
    sources = dict(zip(cepts, cept_classes, strict=True))
    targets = dict(zip(words, word_classes, strict=True))
    corpus = [AlignedSent(words, cepts)]
    model = IBMModel3(corpus, 0) if number == 3 else IBMModel4(corpus, 0, sources, targets)
    model.p1, model.MIN_PROB = P1, 0
    for i, cept in enumerate([*cepts, None]):
        for j, word in enumerate(words):
            model.translation_table[word][cept] = float(lexical[j, i])
        for fertility in range(10):
            chance = 1 if cept is None else float(tables["fertility"][rows[i], fertility])
            # NLTK keeps model 3's factorial in model 4, where a cept's words have one order only.
            orders = factorial(fertility) if number == 4 else 1
            model.fertility_table[fertility][cept] = chance / orders
    if number == 3:
        for i in range(n):
            weights = [tables["diagonal"][REACH + i - int((j + 0.5) * n / m)] for j in range(m)]
            for j in range(m):
                model.distortion_table[j + 1][i + 1][n][m] = float(weights[j] / sum(weights))
                model.distortion_table[j + 1][0][n][m] = 1
    else:
        for jump, kind in product(range(-m, m + 1), word_classes):
            model.non_head_distortion_table[jump][kind] = float(tables["rest"][kind, REACH + jump])
            for before in (*cept_classes, None):
                chance = tables["head"][WORD_CLASSES if before is None else before, kind]
                model.head_distortion_table[jump][before][kind] = float(chance[REACH + jump])

    def probability(alignment):
        origins = [0, *((cept + 1) % (n + 1) for cept in alignment)]
        groups = [[j for j in range(1, m + 1) if origins[j] == i] for i in range(n + 1)]
        if 2 * len(groups[0]) > m:
            return 0
        info = AlignmentInfo(tuple(origins), (None, *cepts), ("", *words), groups)
        return model.prob_t_a_given_s(info)

    return probability


def neighbourhood(alignment, cepts):
    found = {tuple(alignment)}
    for j, cept in product(range(len(alignment)), range(cepts + 1)):
        found.add((*alignment[:j], cept, *alignment[j + 1 :]))
    for j, k in combinations(range(len(alignment)), 2):
        swapped = list(alignment)
        swapped[j], swapped[k] = swapped[k], swapped[j]
        found.add(tuple(swapped))
    return found


def test_every_alignment_has_nltks_probability(case):
    number, batch, side, tables, _ = case
    problem = batch.problem(0, side)
    oracle = nltk_probability(number, problem, tables)
    words, width = problem[0].shape
    for alignment in product(range(width), repeat=words):
        found = batch.probability(0, side, alignment)
        assert found == pytest.approx(oracle(alignment), rel=1e-4, abs=1e-12)


def test_the_climb_ends_on_a_peak_and_counts_its_neighbourhood(case):
    number, batch, side, tables, counts = case
    problem = batch.problem(0, side)
    oracle, rows = nltk_probability(number, problem, tables), problem[1]
    peak = batch.likeliest(0, side)
    chances = {each: oracle(each) for each in neighbourhood(peak, len(rows))}
    assert max(chances.values()) <= 1.001 * chances[tuple(peak)]
    links, fertilities = np.zeros(problem[0].shape), np.zeros(counts["fertility"].shape)
    for alignment, chance in chances.items():
        share = chance / sum(chances.values())
        links[np.arange(len(peak)), alignment] += share
        for cept, row in enumerate(rows):
            fertilities[row, alignment.count(cept)] += share
    np.testing.assert_allclose(batch.posteriors(0)[side], links[:, :-1], atol=1e-4)
    np.testing.assert_allclose(counts["fertility"], fertilities, atol=1e-4)
    placed = counts["head"].sum() + counts["rest"].sum()
    assert placed == pytest.approx(links[:, :-1].sum(), abs=1e-3)
    assert counts["diagonal"].sum() == pytest.approx(placed, abs=1e-3)


def test_word_classes_recover_a_hidden_grammar():
    random = np.random.default_rng(0)
    kinds = (np.arange(12) + random.integers(0, 3, (300, 1))) % 3
    sentences = Ragged.from_rows((3 * random.integers(0, 6, kinds.shape) + kinds).tolist())
    classes = learn_classes(sentences, 18, 3).reshape(6, 3)
    assert (classes == classes[0]).all()
    assert set(classes[0]) == {0, 1, 2}


def test_training_is_repeatable_and_survives_saving(trained, example, tmp_path):
    trained.save(tmp_path / "two")
    clte_fast.train(*example, aligners=["ibm4", "ibm3"], threads=1).save(tmp_path / "one")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    loaded = clte_fast.load(tmp_path / "one")
    for name in ("ibm3", "ibm4"):
        links = loaded.align(*example, aligner=name).values
        assert len(links) > len(example[0])
        np.testing.assert_array_equal(links, trained.align(*example, aligner=name).values)


@pytest.mark.parametrize("lengths", [(1, 9), (1, 10), (256, 256), (257, 200), (29, 256)])
def test_pairs_at_and_past_the_models_reach_get_links(trained, lengths):
    links = trained.align("salt " * lengths[0], "zout " * lengths[1], symmetrize="union")
    assert len(links)
    assert (links < lengths).all()


def test_damaged_tables_are_refused(trained):
    section = trained.sections["aligner/ibm4"]
    arrays = {**section.arrays, "classes": section.arrays["classes"] + WORD_CLASSES}
    model = trained.with_sections({"aligner/ibm4": Section(arrays, section.settings)})
    with pytest.raises(clte_fast.DataError, match="damaged"):
        model.aligner("ibm4")
