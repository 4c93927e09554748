// Links the draft whenever it or the glossary changes, and renders the result.
import { linkDocument } from "./api.js";
import { renderDecisions } from "./decision_list.js";
import { getElement, setMessage } from "./dom.js";
import { draft, renderEditor, setDraftListener } from "./editor.js";
import { renderExport } from "./export.js";
import { addGlossaryListener, getGlossary } from "./glossary.js";
import { switchLanguage, translate, translateError, translatePage } from "./messages.js";
import { clearSelection, selectPhrase, setSelectionResult } from "./selection.js";
import { renderText } from "./text_view.js";

const DEBOUNCE_MS = 120;
// An outdated result stays visible this long, so that fast responses cause no flicker.
const OUTDATED_RESULT_MS = 500;
// A longer text gets no candidates with its links. Its phrases are explained when they are selected.
const MAX_EXPLAINED_LENGTH = 5000;

let model, result, error, renderedText;
let timers = [];
let state = "done"; // or "debouncing" or "waiting"
let controller = new AbortController();

function buildRequest() {
  return {
    text: draft.text.toWellFormed(),
    title: draft.title.trim() || null,
    input_format: draft.inputFormat,
    output_format: draft.outputFormat,
    explain: draft.text.length <= MAX_EXPLAINED_LENGTH,
    threshold: draft.threshold === null ? null : Number(draft.threshold),
    max_links: draft.maxLinks === "" ? null : Math.min(Math.max(Math.floor(draft.maxLinks), 0), 1e6),
    every_mention: draft.everyMention,
    dates: draft.dates,
    guess_names: draft.guessNames,
    glossary: getGlossary(),
  };
}

function setResult(newState, newResult, newError) {
  [state, result, error] = [newState, newResult, newError];
  if (draft.text !== renderedText) clearSelection(); // its offsets refer to the previous text
  renderResult();
  setSelectionResult(result);
}

async function sendRequest(signal) {
  const request = buildRequest();
  const [response, requestError] = await linkDocument(request, signal).then(
    (value) => [value],
    (reason) => [undefined, reason],
  );
  if (signal.aborted) return;
  timers.forEach(clearTimeout);
  model = response?.model ?? model;
  setResult("done", response && request.text ? { ...response, request } : undefined, requestError);
}

function scheduleRequest() {
  controller.abort();
  controller = new AbortController();
  timers.forEach(clearTimeout);
  timers = [
    setTimeout(sendRequest, DEBOUNCE_MS, controller.signal),
    setTimeout(setResult, DEBOUNCE_MS + OUTDATED_RESULT_MS, "waiting"),
  ];
  if (state === "done") state = "debouncing";
  renderStatus();
}

function renderStatus() {
  getElement("linked").ariaBusy = String(state !== "done");
  getElement("progress").hidden = state !== "waiting";
  getElement("count").textContent = result ? translate("linkCount", result.anchors.length) : "";
  getElement("empty").hidden = Boolean(draft.text || error);
  getElement("error").hidden = !error;
  getElement("error-message").textContent = error ? translateError(error) : "";
  getElement("threshold").value = draft.threshold ?? model?.threshold;
  getElement("threshold-value").textContent = getElement("threshold").valueAsNumber.toFixed(2);
  setMessage("model", model && translate("model", model));
  renderExport(state === "done" ? result : undefined, draft.fileName);
}

function renderResult() {
  renderedText = draft.text;
  renderText(renderedText, result);
  getElement("linked").classList.toggle("markup", draft.inputFormat !== "text");
  renderDecisions(result, selectPhrase);
  renderStatus();
}

setDraftListener(scheduleRequest);
addGlossaryListener(scheduleRequest);
getElement("retry").addEventListener("click", scheduleRequest);
getElement("language").addEventListener("click", () => {
  switchLanguage();
  renderEditor();
  setResult(state, state === "done" ? result : undefined, error);
});

translatePage();
renderEditor();
renderResult();
scheduleRequest();
