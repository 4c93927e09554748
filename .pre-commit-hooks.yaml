- id: wikianchor
  name: wikianchor link
  description: Add links to HTML, Markdown and wikitext files.
  entry: wikianchor link --in-place
  language: python
  files: (?i)\.(x?html?|md|markdown|mdx|wiki|wikitext|mediawiki)$
  require_serial: true
- id: wikianchor-check
  name: wikianchor link --check
  description: Fail if wikianchor would add a link to a file.
  entry: wikianchor link --check
  language: python
  files: (?i)\.(x?html?|md|markdown|mdx|wiki|wikitext|mediawiki)$
  require_serial: true
