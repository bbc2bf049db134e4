"""From scores to a clean corpus: choosing the pairs to keep, and showing why."""
