"""The HTML elements, by what they mean for linking. The content of an element that is not listed takes no link."""


def _split_names(names: str) -> frozenset[str]:
    return frozenset(names.split())


HEADINGS = _split_names("h1 h2 h3 h4 h5 h6")
READINGS = _split_names("rp rt rtc")
VOID = _split_names("area base br col embed frame hr img input link meta param source track wbr")
# The tokenizer reads no tags inside these.
RAW_TEXT = _split_names("iframe noembed noframes noscript plaintext script style textarea title xmp")

# Their content is not part of the prose.
HIDDEN = (
    RAW_TEXT | READINGS | _split_names("audio canvas datalist listing math nav object pre select svg template video")
)
# Their content is context, but takes no link.
UNLINKABLE = HEADINGS | _split_names("a button code kbd label legend meter option output progress samp summary tt var")
# They take no link in a page that marks its main content.
PAGE_CHROME = _split_names("aside footer header")
SECTIONING_ROOTS = _split_names("article main")

INLINE_PROSE = _split_names("""
    abbr acronym b bdi bdo big cite data del dfn em font i ins mark nobr q rb ruby s small span strike strong sub sup
    time u
""")
BLOCK_PROSE = (PAGE_CHROME | SECTIONING_ROOTS) | _split_names("""
    address blockquote body caption center colgroup dd details dialog div dl dt fieldset figcaption figure form head
    hgroup html li map menu ol p picture search section table tbody td tfoot th thead tr ul
""")
PROSE = INLINE_PROSE | BLOCK_PROSE
KNOWN = PROSE | HIDDEN | UNLINKABLE | VOID

# They do not break a line; every other element does.
INLINE = INLINE_PROSE | READINGS | _split_names("a code kbd samp tt var wbr")
# Of HIDDEN and UNLINKABLE, these can contain themselves; a second start tag of any other closes the first.
NESTABLE = _split_names("code kbd math nav object pre samp svg template tt var")
OPTIONAL_END = _split_names("dd dt li p")
