"""Labelled sets, thresholds, folds and metrics (thesis 5.2)."""
