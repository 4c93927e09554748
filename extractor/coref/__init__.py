"""Coreference: corpus formats (`io`), scoring (`metrics`) and a rule-based Japanese `resolver`."""
