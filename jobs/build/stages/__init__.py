"""The stages of a build: titles, articles, vocabulary, counts and pairs."""
