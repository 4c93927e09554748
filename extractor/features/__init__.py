"""The features that describe a candidate to a ranker, one module for each group."""
