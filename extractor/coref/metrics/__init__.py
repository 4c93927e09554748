"""Mention alignment and coreference metrics. `extractor.coref.scoring` applies them to documents."""
