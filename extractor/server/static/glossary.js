// The user's decisions: each maps a phrase to a title, a URL or null ("never"). They are kept in localStorage.
import { getStorageKey, loadValue, saveValue } from "./storage.js";

const STORAGE_NAME = "glossary";
const listeners = [];
let entries = loadEntries();
export let isGlossarySaved = true;

export const normalizePhrase = (phrase) => phrase.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
export const isUrl = (target) => /^(https?:\/\/|\/)/i.test(target);
export const getEntries = () => entries;
export const getGlossary = () => Object.fromEntries(entries.map(({ phrase, target }) => [phrase, target]));
export const findEntry = (phrase) => entries.find((entry) => normalizePhrase(entry.phrase) === normalizePhrase(phrase));
export const addGlossaryListener = (listener) => listeners.push(listener);

function loadEntries() {
  const value = loadValue("localStorage", STORAGE_NAME);
  return Array.isArray(value) ? value.filter((entry) => typeof entry?.phrase === "string") : [];
}

function notifyListeners() {
  for (const listener of listeners) listener();
}

export function setEntries(newEntries) {
  entries = newEntries;
  isGlossarySaved = saveValue("localStorage", STORAGE_NAME, entries);
  notifyListeners();
}

export function setEntry(phrase, target) {
  const previous = findEntry(phrase);
  setEntries([{ phrase: phrase.replace(/\s+/g, " ").trim(), target }, ...entries.filter((entry) => entry !== previous)]);
}

export function removeEntry(phrase) {
  const removed = findEntry(phrase);
  setEntries(entries.filter((entry) => entry !== removed));
}

function formatCell(value) {
  // The apostrophe keeps a spreadsheet from evaluating the cell. `link --glossary` removes it.
  const cell = /^[=+\-@＝＋－＠'#]/.test(value) ? `'${value}` : value;
  return /["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

function formatTarget(target) {
  // A trailing underscore does not change a title, and distinguishes the page "Never" from the keyword.
  return target === null ? "never" : formatCell(normalizePhrase(target) === "never" ? `${target}_` : target);
}

/** Return the file that `wikianchor link --glossary` reads. */
export function formatGlossary() {
  const rows = entries.map(({ phrase, target }) => `${formatCell(phrase)}\t${formatTarget(target)}\n`);
  // The byte order mark makes Excel read UTF-8. Without the header, an entry such as "url, URL" would be read as one.
  return `\ufeffphrase\ttarget\n${rows.toReversed().join("")}`;
}

window.addEventListener("storage", ({ key }) => {
  if (key !== null && key !== getStorageKey(STORAGE_NAME)) return;
  entries = loadEntries();
  notifyListeners();
});
