// Lists the decisions, each with its effect on the current text.
import { createElement, downloadText, getElement, site } from "./dom.js";
import { formatGlossary, getEntries, isGlossarySaved, normalizePhrase, removeEntry, setEntries } from "./glossary.js";
import { translate } from "./messages.js";
import { offerUndo } from "./undo.js";

/** Return a function from an entry to "applied", "absent" (from the text) or "ineffective". */
export function createStatusResolver(result) {
  const text = normalizePhrase(result.request.text);
  // An anchor's text is source markup and can contain character references, so linked candidates count too.
  const links = [...result.anchors, ...(result.candidates ?? []).filter(({ linked }) => linked)];
  const linkedPhrases = new Set(links.map((link) => normalizePhrase(link.text)));
  return ({ phrase, target }) => {
    const key = normalizePhrase(phrase);
    if (linkedPhrases.has(key)) return "applied";
    if (!text.includes(key)) return "absent";
    return target === null ? "applied" : "ineffective";
  };
}

function createItem({ phrase, target }, status, selectPhrase) {
  const siteText = { lang: site.language, dir: "auto" };
  const name = createElement("button", { className: "name", onclick: () => selectPhrase(phrase), ...siteText }, phrase);
  const value = target === null ? translate("never") : createElement("bdi", siteText, target);
  const ariaLabel = translate("removeDecision", phrase);
  return createElement(
    "li",
    { className: status ?? "" },
    createElement("div", {}, name, createElement("span", { className: "value" }, " → ", value)),
    createElement("span", { className: "status" }, status ? translate(`status.${status}`) : ""),
    createElement("button", { className: "icon", ariaLabel, onclick: () => removeEntry(phrase) }, "×"),
  );
}

export function renderDecisions(result, selectPhrase) {
  const entries = getEntries();
  const statuses = entries.length && result ? entries.map(createStatusResolver(result)) : [];
  const appliedCount = statuses.filter((status) => status === "applied").length;
  getElement("decision-list").replaceChildren(
    ...entries.map((entry, index) => createItem(entry, statuses[index], selectPhrase)),
  );
  getElement("decision-count").textContent = entries.length || "";
  getElement("applied-count").hidden = !appliedCount;
  getElement("applied-count").textContent = translate("appliedCount", appliedCount);
  getElement("decision-actions").hidden = !entries.length;
  getElement("decision-help").textContent = translate(
    !entries.length ? "decisionsEmpty" : isGlossarySaved ? "decisionsSaved" : "decisionsUnsaved",
  );
}

getElement("download-glossary").addEventListener("click", () => downloadText("glossary.tsv", formatGlossary()));
getElement("reset-decisions").addEventListener("click", () => {
  const removedEntries = getEntries();
  setEntries([]);
  offerUndo("decisionsReset", () => {
    const currentPhrases = new Set(getEntries().map(({ phrase }) => normalizePhrase(phrase)));
    setEntries([...getEntries(), ...removedEntries.filter(({ phrase }) => !currentPhrases.has(normalizePhrase(phrase)))]);
  });
});
