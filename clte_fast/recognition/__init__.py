"""The combined recogniser: its features, its classifier, and a scikit-learn estimator."""
