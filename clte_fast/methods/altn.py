"""ALTN (Turchi and Negri 2013): word links, 26 features, and a linear SVM for each direction."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.features import ALTN_NAMES
from clte_fast._core.link_features import link_features
from clte_fast.alignment import ALIGNERS, SYMMETRIZATIONS
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.evaluation.labelled import Labelled, Scheme, label_codes
from clte_fast.evaluation.thresholds import Threshold
from clte_fast.methods.base import Method, judged_rows
from clte_fast.model_file import Section
from clte_fast.scores import Scores

if TYPE_CHECKING:
    from clte_fast.model import Model

NAMES = tuple(f"{side}_{name}" for side in ("source", "target") for name in ALTN_NAMES)
SVM_COST = 2.0


class Altn(Method):
    """The paper's best setting is the default: the HMM, with intersection. For a model without
    that aligner, `auto` is the model's own."""

    def __init__(
        self, model: "Model", name: str, *, aligner: str = "auto", symmetrize: str = "intersect"
    ) -> None:
        super().__init__(model, name)
        for value, choices in ((aligner, ("auto", *ALIGNERS)), (symmetrize, SYMMETRIZATIONS)):
            if value not in choices:
                raise UsageError(f"altn: {value!r} is not one of {', '.join(choices)}")
        if aligner == "auto":
            aligner = "hmm" if "aligner/hmm" in model.sections else model.about.aligner
        self.aligner, self.symmetrize = model.aligner(aligner), symmetrize
        self.scheme: Scheme | None = None
        if self.section_name in model.sections:
            with self.reading_fit() as section:
                self.scheme = Scheme(section.settings["scheme"])
                count = 2 if self.scheme is Scheme.FOUR_WAY else 1
                self.planes = section.arrays["planes"].reshape(count, len(NAMES) + 1)
                self.curves = [
                    Threshold(0, float(section.settings["slopes"][k])) for k in range(count)
                ]

    def features(self, pairs: Pairs) -> tuple[NDArray[np.float32], NDArray[np.uint8]]:
        """A row per pair with the columns NAMES, and the Reason why a pair has none, or 0."""
        tokens = self.model.tokenizer.encode(pairs)
        links = self.aligner.links(tokens, self.symmetrize)
        return link_features(links, *tokens.sides), tokens.refused

    def score(self, pairs: Pairs) -> Scores:
        """The score is the probability of entailment; four-way, the lower of the two."""
        if self.scheme is None:
            raise UsageError(f"{self.name} must be fitted first: clte fit --method {self.name}")
        rows, refused = self.features(pairs)
        chances, verdicts = [], []
        for plane, curve in zip(self.planes, self.curves, strict=True):
            chance, verdict = curve.decide((rows * plane[:-1]).sum(axis=1) + plane[-1])
            chances.append(chance * (refused == 0))
            verdicts.append(verdict & (refused == 0))
        backward = chances[1] if len(chances) > 1 else np.full(len(pairs), np.nan, np.float32)
        labels = label_codes(verdicts[0], verdicts[-1] & (self.scheme is not Scheme.TWO_WAY))
        return Scores(np.min(chances, axis=0), chances[0], backward, labels, refused)

    def fit(self, labelled: Labelled, threshold: str = "best") -> Mapping[str, Section]:
        rows, usable = judged_rows(labelled, self.features)
        fits = [_svm(rows, truth) for truth in usable.directions]
        planes, slopes = zip(*fits, strict=True)
        settings = {"scheme": labelled.scheme.value, "slopes": slopes}
        return {self.section_name: Section({"planes": np.array(planes)}, settings)}


def _svm(rows: NDArray[np.float32], truth: NDArray[np.bool_]) -> tuple[NDArray[np.float64], float]:
    """The separating plane, in the features' own units, and the slope of the probability across
    it. Features are scaled to 0..1 as in Weka; the paper's classes were balanced."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import MinMaxScaler
    from sklearn.svm import LinearSVC

    scaler = MinMaxScaler()
    scaled = scaler.fit_transform(rows.astype(np.float64))
    svm = LinearSVC(
        loss="hinge", C=SVM_COST, class_weight="balanced", tol=0.01, max_iter=10**5, random_state=0
    ).fit(scaled, truth)
    weights, bias = svm.coef_[0], svm.intercept_[0]
    curve = LogisticRegression(fit_intercept=False, class_weight="balanced")
    curve.fit((scaled @ weights + bias)[:, None], truth)
    plane = np.append(weights * scaler.scale_, bias + weights @ scaler.min_)
    return plane, max(float(curve.coef_[0, 0]), 0.1)
