// The text with its links and candidates marked. Offsets are code points, as in the API, unless named UTF-16.
import { createElement, getElement, site } from "./dom.js";
import { findEntry } from "./glossary.js";
import { translate } from "./messages.js";

// Nearly every noun is a candidate, and marking all of them would hide the links.
const MIN_MARKED_SCORE = 0.05;
const MAX_PHRASE_LENGTH = 200;
const view = getElement("linked");
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
let text = "";
let characters = [];

const sliceText = (start, end) => characters.slice(start, end).join("");
const toUtf16 = (offset) => sliceText(0, offset).length;

function createSpan(utf16Start, phrase) {
  const start = Array.from(text.slice(0, utf16Start)).length;
  return { start, end: start + Array.from(phrase).length, text: phrase };
}

/** Return the mention of `phrase` that overlaps `span`, or the first mention if `span` is undefined. */
export function findMention(phrase, span) {
  const index = text.indexOf(phrase, span ? toUtf16(span.start) - phrase.length + 1 : 0);
  return index >= 0 && (!span || index < toUtf16(span.end)) ? createSpan(index, phrase) : undefined;
}

/** Return the links and the best other candidates, without overlaps and in text order. */
function selectMarks({ anchors, candidates = [] }) {
  const isCovered = new Uint8Array(characters.length);
  const unlinked = candidates
    .filter(({ linked, score, text }) => !linked && (score >= MIN_MARKED_SCORE || findEntry(text)))
    .sort((a, b) => b.score - a.score);
  return [...anchors.map((anchor) => ({ ...anchor, linked: true })), ...unlinked]
    .filter(({ start, end }) => !isCovered.subarray(start, end).includes(1) && isCovered.fill(1, start, end))
    .sort((a, b) => a.start - b.start);
}

function createMarkElement(mark) {
  const className = ["phrase", mark.linked && "linked", mark.linked && mark.guessed && "guessed"].filter(Boolean).join(" ");
  const target = mark.is_external ? mark.url : mark.title;
  const title = !mark.linked ? translate("notLinked") : mark.guessed ? translate("guessedTitle", target) : target;
  return createElement("span", { className, title, role: "button", tabIndex: -1, mark }, sliceText(mark.start, mark.end));
}

const findMarkElement = (span) => [...view.children].find(({ mark }) => mark.start === span?.start && mark.end === span.end);
export const findMark = (span) => findMarkElement(span)?.mark;

export function focusSpan(span) {
  (findMarkElement(span) ?? view.querySelector("[tabindex='0']"))?.focus({ preventScroll: true });
}

/** Without `result`, the text has no marks. */
export function renderText(newText, result) {
  const focusedMark = document.activeElement.mark;
  text = newText;
  characters = Array.from(text);
  const content = document.createDocumentFragment();
  let offset = 0;
  for (const mark of result ? selectMarks(result) : []) {
    content.append(sliceText(offset, mark.start), createMarkElement(mark));
    offset = mark.end;
  }
  content.append(sliceText(offset));
  view.replaceChildren(content);
  view.lang = site.language;
  view.firstElementChild?.setAttribute("tabindex", 0);
  if (focusedMark) focusSpan(focusedMark);
}

function getDomPosition(offset) {
  let remaining = toUtf16(offset);
  const walker = document.createTreeWalker(view, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && remaining > walker.currentNode.length) remaining -= walker.currentNode.length;
  return [walker.currentNode, remaining];
}

/** The view is a single tab stop, at the mark that was selected last. */
export function highlightSpan(span, shouldScroll) {
  view.querySelector("[aria-current]")?.removeAttribute("aria-current");
  CSS.highlights.clear();
  if (!span) return;
  const range = new Range();
  range.setStart(...getDomPosition(span.start));
  range.setEnd(...getDomPosition(span.end));
  const node = findMarkElement(span);
  if (node) {
    view.querySelector("[tabindex='0']").tabIndex = -1;
    Object.assign(node, { tabIndex: 0, ariaCurrent: "true" });
  } else {
    CSS.highlights.set("selected", new Highlight(range));
  }
  if (shouldScroll) scrollToRange(range);
}

function scrollToRange(range) {
  const inspector = getElement("inspector");
  const overlay = getComputedStyle(inspector).position === "fixed" ? inspector : getElement("export");
  const visibleBottom = Math.min(innerHeight, overlay.getBoundingClientRect().top);
  const { top, bottom } = range.getBoundingClientRect();
  if (top < 0 || bottom > visibleBottom) scrollBy(0, top - visibleBottom / 2);
}

function getUtf16Offset(node, offset) {
  const range = new Range();
  range.setStart(view, 0);
  range.setEnd(node, offset);
  return range.toString().length;
}

/** Return the span that was dragged over, else the mark or word under the pointer. */
function getPointedSpan({ target, clientX, clientY }) {
  const selection = getSelection();
  if (!selection.isCollapsed && view.contains(selection.getRangeAt(0).commonAncestorContainer)) {
    const range = selection.getRangeAt(0);
    const phrase = range.toString().trim();
    const start = getUtf16Offset(range.startContainer, range.startOffset) + range.toString().indexOf(phrase);
    return phrase && phrase.length <= MAX_PHRASE_LENGTH ? createSpan(start, phrase) : undefined;
  }
  if (target.mark) return target.mark;
  const { offsetNode, offset } = document.caretPositionFromPoint(clientX, clientY) ?? {};
  if (offsetNode?.nodeType !== Node.TEXT_NODE || !view.contains(offsetNode)) return undefined;
  // The caret is at the nearest character boundary, which can be after the character that was clicked.
  const previousCharacter = new Range();
  previousCharacter.setStart(offsetNode, Math.max(offset - 1, 0));
  previousCharacter.setEnd(offsetNode, offset);
  const { left, right } = previousCharacter.getBoundingClientRect();
  const index = getUtf16Offset(offsetNode, offset) - (offset > 0 && left <= clientX && clientX <= right);
  const word = segmenter.segment(text).containing(index);
  if (!word?.isWordLike || word.segment.length > MAX_PHRASE_LENGTH) return undefined;
  return { ...createSpan(word.index, word.segment), isApproximate: true };
}

export function setSelectionListener(selectSpan) {
  view.addEventListener("click", (event) => {
    const span = getPointedSpan(event);
    if (span) selectSpan(span);
  });
  view.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const destinations = {
      ArrowRight: target.nextElementSibling,
      ArrowLeft: target.previousElementSibling,
      Home: view.firstElementChild,
      End: view.lastElementChild,
      Enter: target,
      " ": target,
    };
    if (!(key in destinations) || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!destinations[key]?.mark) return;
    destinations[key].focus({ preventScroll: true });
    selectSpan(destinations[key].mark);
    if (key === "Enter") getElement("inspector").focus({ preventScroll: true });
  });
}
