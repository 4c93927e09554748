"""A rule-based coreference resolver for Japanese."""

from extractor.coref.resolver.pipeline import resolve_document

__all__ = ["resolve_document"]
