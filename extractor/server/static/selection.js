// Tracks the selected phrase and requests its explanation.
import { findTarget, linkDocument, lookUpPhrase } from "./api.js";
import { getElement } from "./dom.js";
import { findEntry, isUrl, normalizePhrase } from "./glossary.js";
import { renderInspector } from "./inspector.js";
import { findMark, findMention, focusSpan, highlightSpan, setSelectionListener } from "./text_view.js";

let result;
/** `{phrase, span}`, plus the details as they arrive. `span` is undefined if the text lacks the phrase. */
let selection;
let controller = new AbortController();

function renderSelection(shouldScroll = false) {
  renderInspector(selection, result, selectOverlappingPhrase);
  highlightSpan(selection?.span, shouldScroll);
}

/** Convert a mark to a candidate that can be displayed until the explanation arrives. */
function toCandidate(mark) {
  return mark?.linked ? { ...mark, targets: [{ title: mark.title, url: mark.url }, ...mark.alternatives] } : mark;
}

function chooseCandidate(candidates, { phrase, span }) {
  const key = normalizePhrase(phrase);
  const exact =
    candidates.find(({ start, end }) => start === span.start && end === span.end) ??
    candidates.find(({ text }) => normalizePhrase(text) === key);
  // The browser's word boundaries can differ from the model's.
  return exact ?? (span.isApproximate ? candidates.toSorted((a, b) => b.score - a.score)[0] : undefined);
}

async function fetchDetails({ phrase, span }, signal) {
  const details = { phrase, span };
  if (span && result) {
    const request = { ...result.request, output_format: null, explain: false, explain_span: [span.start, span.end] };
    const { candidates } = await linkDocument(request, signal);
    const candidate = chooseCandidate(candidates, details);
    Object.assign(details, { candidate, overlapping: candidates.filter((other) => other !== candidate) });
    if (candidate) {
      const isAtSpan = candidate.start < span.end && span.start < candidate.end;
      const { start, end } = isAtSpan ? candidate : (findMention(candidate.text, span) ?? span);
      Object.assign(details, { phrase: candidate.text, span: { start, end } });
    }
  }
  const target = findEntry(details.phrase)?.target;
  [details.phraseInfo, details.isTargetUnknown] = await Promise.all([
    lookUpPhrase(details.phrase, signal),
    Boolean(target) && !isUrl(target) && findTarget(target, signal).then((page) => !page),
  ]);
  return details;
}

async function loadDetails(shouldScroll) {
  controller.abort();
  const { signal } = (controller = new AbortController());
  if (!selection) return renderSelection();
  selection.isLoading = true;
  renderSelection(shouldScroll);
  const details = await fetchDetails(selection, signal).catch((error) => ({ ...selection, error, isLoading: false }));
  if (signal.aborted) return;
  selection = details;
  renderSelection();
}

function selectSpan({ start, end, text, isApproximate }) {
  const span = { start, end, isApproximate };
  selection = { phrase: text, span, candidate: toCandidate(findMark(span)) };
  loadDetails(true);
}

function selectOverlappingPhrase(candidate) {
  selectSpan(findMention(candidate.text, selection.span) ?? candidate);
}

export function selectPhrase(phrase) {
  const key = normalizePhrase(phrase);
  const marks = [...(result?.anchors ?? []), ...(result?.candidates ?? [])];
  const span = marks.find(({ text }) => normalizePhrase(text) === key) ?? findMention(phrase);
  if (span) return selectSpan(span);
  selection = { phrase };
  loadDetails(false);
}

export function clearSelection() {
  selection = undefined;
  loadDetails(false);
}

/** Call after the text view is rendered. `newResult` is undefined while there is no result. */
export function setSelectionResult(newResult) {
  result = newResult;
  if (selection && !result) selection = { phrase: selection.phrase, span: selection.span };
  loadDetails(false);
}

function closeInspector() {
  if (selection?.span) focusSpan(selection.span);
  clearSelection();
}

setSelectionListener(selectSpan);
getElement("close").addEventListener("click", closeInspector);
document.addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && closeInspector());
getElement("lookup-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const phrase = getElement("lookup").value.trim();
  if (phrase) selectPhrase(phrase);
});
