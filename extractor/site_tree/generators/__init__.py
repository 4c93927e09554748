"""The rules of each static site generator: which files are pages, which are published, and at which URLs."""

from pathlib import Path

from extractor.site_tree.generators.base import Generator
from extractor.site_tree.generators.eleventy import Eleventy
from extractor.site_tree.generators.hugo import Hugo, Zola
from extractor.site_tree.generators.jekyll import Hexo, Jekyll
from extractor.site_tree.generators.mkdocs import MkDocs
from extractor.site_tree.generators.plain import GitHubWiki, Obsidian, PlainDirectory

__all__ = ["Generator", "find_generator"]

# Editors come second, because a generator's content directory can also be a vault.
_GENERATOR_GROUPS: list[list[type[Generator]]] = [[MkDocs, Zola, Hugo, Hexo, Jekyll, Eleventy], [Obsidian, GitHubWiki]]


def find_generator(directory: Path, language: str | None = None) -> Generator:
    """Return the generator of the project that is at the absolute path `directory`, or has it among its sources."""
    ancestors = [directory]
    while not (ancestors[-1] / ".git").exists() and ancestors[-1].parent != ancestors[-1]:
        ancestors.append(ancestors[-1].parent)
    for group in _GENERATOR_GROUPS:
        for ancestor in ancestors:
            for generator_class in group:
                if config_path := generator_class.find_config(ancestor):
                    generator = generator_class(ancestor, config_path, language)
                    if ancestor == directory or generator.has_source_directory(directory):
                        return generator
    return PlainDirectory(directory, None, language)
