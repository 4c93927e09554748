import { getElement } from "./dom.js";

const FORMAT_OF_SUFFIX = JSON.parse(getElement("file").dataset.formats);
const MAX_SAMPLE_LENGTH = 20_000;
const HTML_DOCUMENT = /^\s*<(?:!doctype|\?xml|html|head|body|article|section|main|p|h[1-6])[\s>]/i;
// Markdown and wikitext can contain HTML, so their own syntax decides first.
const SYNTAX_PATTERNS = {
  wikitext: /\[\[[^\]\n]{1,200}\]\]|'''[^'\n]{1,200}'''|^={2,6}[^=\n]{1,200}={2,6}[ \t]*$|<ref[\s>]|^\{\||\{\{\p{L}[^{}|\n]{0,80}\|/gmu,
  markdown: /^#{1,6} \S|^```|^~~~|^---\r?\n\w+:|\]\([^)\s]{1,500}[) ]|\*\*[^*\n]{1,200}\*\*|`[^`\n]{1,200}`|^[-*] \S.*\r?\n[-*] \S|^\|[ :]*-{3}/gm,
};
const HTML_MARKUP = /<\/[a-z][a-z0-9]*>|<(?:br|hr|img|p|li)\b[^<>]{0,500}>|&(?:amp|lt|gt|quot|nbsp);/i;

/** Return the input format that `text` appears to have. */
export function detectFormat(text) {
  const sample = text.slice(0, MAX_SAMPLE_LENGTH);
  if (HTML_DOCUMENT.test(sample)) return "html";
  const [wikitextCount, markdownCount] = Object.values(SYNTAX_PATTERNS).map((pattern) => sample.match(pattern)?.length ?? 0);
  if (wikitextCount || markdownCount) return wikitextCount > markdownCount ? "wikitext" : "markdown";
  return HTML_MARKUP.test(sample) ? "html" : "text";
}

export function splitFileName(fileName) {
  const [, stem, extension = ""] = fileName.match(/^(.*?)(?:\.([^.]+))?$/s);
  return { stem, extension };
}

/** Return undefined if the extension names no markup. */
export function getFileFormat(fileName) {
  const format = FORMAT_OF_SUFFIX[`.${splitFileName(fileName).extension.toLowerCase()}`];
  return format === "text" ? undefined : format;
}
