"""The `wikianchor` command."""
