"""The inputs of a build: a MediaWiki dump, or a directory of Markdown or HTML files."""
