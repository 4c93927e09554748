// The selected phrase: whether and why it is linked, its targets, and the controls that override the model.
import { linkDocument } from "./api.js";
import { createStatusResolver } from "./decision_list.js";
import { createElement, getElement, setMessage, site } from "./dom.js";
import { describeFactor } from "./factor_messages.js";
import { findEntry, removeEntry, setEntry } from "./glossary.js";
import { translate, translateError } from "./messages.js";

const SITE_TEXT = { lang: site.language, dir: "auto" };
let currentPhrase;

const formatPercent = (ratio) => `${Math.round(ratio * 100)}%`;

function createRow(name, value, className = "") {
  const valueNode = createElement("span", { className: "number" }, value);
  return createElement("li", { className: `row ${className}` }, createElement("span", {}, name), valueNode);
}

function createTargetItem({ title, url, probability }, isCurrent) {
  const onclick = () => setEntry(currentPhrase, title);
  const radio = createElement("input", { type: "radio", name: "target", value: title, checked: isCurrent, onclick });
  const ariaLabel = translate("openTarget", title);
  return createElement(
    "li",
    {},
    createElement("label", {}, radio, createElement("span", SITE_TEXT, title)),
    createElement("span", { className: "number" }, probability === undefined ? "" : formatPercent(probability)),
    // A root-relative URL would resolve against this server.
    /^https?:/i.test(url) ? createElement("a", { href: url, target: "_blank", rel: "noreferrer", ariaLabel }, "↗") : "",
  );
}

/** Return the candidate's targets, then the phrase's other targets, which a decision removes from the candidate. */
function getTargets({ candidate, phraseInfo }, entry) {
  const candidateTargets = candidate?.targets ?? [];
  const phraseTargets = phraseInfo?.targets ?? [];
  const hasTitle = (targets, title) => targets.some((target) => target.title === title);
  if (!entry?.target) return candidateTargets.length ? candidateTargets : phraseTargets;
  const customTargets = candidateTargets.filter(({ title }) => !hasTitle(phraseTargets, title) && title === entry.target);
  return [...phraseTargets, ...customTargets.map(({ title, url }) => ({ title, url }))];
}

function describeOutcome({ candidate, span, phraseInfo, isLoading, error }, result) {
  if (error) return translateError(error);
  if (candidate?.reason) {
    const isOtherMention = candidate.linked && candidate.start !== span.start;
    return translate(isOtherMention ? "linkedElsewhere" : `reason.${candidate.reason}`);
  }
  if (isLoading || (span && !result)) return translate("explaining");
  return translate(!phraseInfo ? "unknownPhrase" : span ? "notCandidate" : "notInText");
}

function renderControls(selection, result) {
  const { phrase, candidate, isTargetUnknown } = selection;
  const entry = findEntry(phrase);
  const isIneffective = entry && result && !candidate?.linked && createStatusResolver(result)(entry) === "ineffective";
  const targets = getTargets(selection, entry);
  const currentTitle = entry ? entry.target : candidate?.linked && candidate.targets[0].title;
  const focusedTitle = document.activeElement.name === "target" && document.activeElement.value;
  getElement("targets").replaceChildren(...targets.map((item) => createTargetItem(item, item.title === currentTitle)));
  [...document.getElementsByName("target")].find(({ value }) => value === focusedTitle)?.focus();
  const isCustom = entry?.target && !targets.some(({ title }) => title === entry.target);
  setMessage("custom-target", isCustom && translate("customTarget", entry.target));
  const warning = isIneffective ? "decisionIneffective" : isTargetUnknown && "unknownTitle";
  setMessage("decision-warning", warning && translate(warning));

  Object.assign(getElement("allow"), {
    ariaPressed: String(Boolean(entry?.target) && !isIneffective),
    disabled: Boolean(isIneffective || (selection.isLoading && !targets.length)),
    onclick: () => {
      if (entry?.target) removeEntry(phrase);
      else if (targets.length) setEntry(phrase, targets[0].title);
      else {
        setMessage("target-error", translate("targetRequired"));
        getElement("target-input").focus();
      }
    },
  });
  Object.assign(getElement("block"), {
    ariaPressed: String(entry?.target === null),
    onclick: () => (entry?.target === null ? removeEntry(phrase) : setEntry(phrase, null)),
  });
}

function renderEvidence({ candidate, phraseInfo }, result) {
  const { score, factors = [], features = {} } = candidate ?? {};
  getElement("explanation").hidden = !candidate || !result;
  if (candidate && result) {
    getElement("score").textContent = score.toFixed(2);
    getElement("gauge").style.setProperty("--value", formatPercent(score));
    getElement("gauge").style.setProperty("--threshold", formatPercent(result.request.threshold ?? result.model.threshold));
  }
  getElement("factors").replaceChildren(
    ...factors.map((factor) => {
      const direction = factor.contribution > 0 ? "positive" : "negative";
      return createRow(describeFactor(factor), translate(`factor.${direction}`, Math.abs(factor.contribution)), direction);
    }),
  );
  getElement("features").replaceChildren(
    ...Object.entries(features).map(([name, value]) => createRow(name, String(Number(value?.toFixed(3) ?? 0)))),
  );
  setMessage("counts", phraseInfo && translate("counts", phraseInfo));
  setMessage("cooccurrence", candidate?.companion && translate("cooccurrence", candidate.companion));
}

export function renderInspector(selection, result, selectCandidate) {
  getElement("inspector").classList.toggle("open", Boolean(selection));
  getElement("inspector").ariaBusy = String(Boolean(selection?.isLoading));
  getElement("guide").hidden = Boolean(selection);
  getElement("details").hidden = !selection;
  if (selection?.phrase !== currentPhrase) {
    getElement("target-input").value = "";
    getElement("inspector").scrollTop = 0;
    setMessage("target-error", "");
  }
  currentPhrase = selection?.phrase;
  if (!selection) return;

  const { phrase, span, candidate, overlapping = [] } = selection;
  const isLinked = Boolean(candidate?.linked && candidate.start === span.start);
  getElement("details").classList.toggle("linked", isLinked);
  getElement("phrase").textContent = phrase;
  setMessage("link-status", span && result && translate(isLinked ? "linked" : "notLinked"));
  getElement("guess-warning").hidden = !candidate?.guessed;
  getElement("reason").textContent = describeOutcome(selection, result);
  getElement("overlapping").hidden = !overlapping.length;
  getElement("overlapping-list").replaceChildren(
    ...overlapping.map((other) => createElement("button", { onclick: () => selectCandidate(other), ...SITE_TEXT }, other.text)),
  );
  renderControls(selection, result);
  renderEvidence(selection, result);
}

getElement("target-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [phrase, target] = [currentPhrase, getElement("target-input").value.trim()];
  if (!target) return;
  try {
    // An entry that the service rejects must not be stored, or every later request would fail.
    await linkDocument({ text: phrase, glossary: { [phrase]: target } });
    setMessage("target-error", "");
    getElement("target-input").value = "";
    setEntry(phrase, target);
  } catch (error) {
    setMessage("target-error", error.status === 422 ? translate("invalidTarget") : translateError(error));
  }
});
