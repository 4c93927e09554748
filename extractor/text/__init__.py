"""Normalization, tokens and phrase matching, shared by counting and linking."""
