"""From the Parquet tables to a model: folds, out-of-fold features, fitting and thresholds."""
