"""scikit-learn estimators. X has a row for each pair: its text, and its hypothesis."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from clte_fast.api import load
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.evaluation.experiments import fit
from clte_fast.evaluation.readers import label_pairs
from clte_fast.methods.combined import Combined
from clte_fast.model import Model
from clte_fast.output import PathLike
from clte_fast.recognition.features import Features, Matrix
from clte_fast.runner import map_chunks


class _OnModel(BaseEstimator):  # type: ignore[misc]
    """`model` is a Model or, for jobs in other processes, its file's path."""

    model: Model | PathLike

    def __sklearn_clone__(self) -> Self:
        # A model never changes, so clones share it.
        return type(self)(**self.get_params(deep=False))

    def _loaded(self) -> Model:
        return self.model if isinstance(self.model, Model) else load(self.model)


class PairFeatures(TransformerMixin, _OnModel):  # type: ignore[misc]
    """Turns pairs into the combined recogniser's features, for a classifier of your own."""

    def __init__(self, model: Model | PathLike, wordnet: bool | None = None) -> None:
        self.model, self.wordnet = model, wordnet

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self.features_ = Features(self._loaded(), self.wordnet)
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        check_is_fitted(self)
        return self.features_(*_columns(X))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array(self.features_.names, object)


class EntailmentClassifier(ClassifierMixin, _OnModel):  # type: ignore[misc]
    """The combined recogniser. y has labels as a labelled file does; `model_` holds the fit."""

    def __init__(self, model: Model | PathLike, method: str = "combined") -> None:
        self.model, self.method = model, method

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        labels = np.asarray(y)
        labelled = label_pairs(*_columns(X), labels.tolist())
        self.classes_, firsts = np.unique(labels, return_index=True)
        self.codes_ = labelled.labels[firsts]
        if len(set(self.codes_)) < len(self.codes_):
            raise DataError(f"two of the labels {self.classes_} mean the same; merge them first")
        self.model_ = fit(self._loaded(), labelled, self.method)
        return self

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        check_is_fitted(self)
        method, chunks = self.model_.method(self.method), Pairs.from_strings(*_columns(X)).chunks()
        if not isinstance(method, Combined):
            raise UsageError(f"the estimator is for the method combined, not {self.method}")
        parts = map_chunks(lambda pairs: method.probabilities(pairs)[0], chunks)
        chances = np.concatenate(parts, axis=1, dtype=np.float64)[self.codes_].T + 1e-12
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        chances = self.predict_proba(X)
        return np.asarray(self.classes_[chances.argmax(axis=1)])


def _columns(pairs: ArrayLike) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
    table = np.asarray(pairs, object)
    if table.ndim != 2 or table.shape[1] != 2:
        raise DataError(
            f"X needs two columns, text and hypothesis, but has the shape {table.shape}"
        )
    return table[:, 0], table[:, 1]
