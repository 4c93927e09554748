"""Readers and writers of coreference formats. `extractor.coref.formats` selects among them."""
