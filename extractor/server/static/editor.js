// The document and its options: typing, opening a file, format detection, and a draft that survives a reload.
import { getElement, setMessage, site } from "./dom.js";
import { detectFormat, getFileFormat, splitFileName } from "./format_detection.js";
import { translate } from "./messages.js";
import { loadValue, saveValue } from "./storage.js";
import { offerUndo } from "./undo.js";

const EXAMPLE_TEXT = `探査機のはやぶさは鹿児島県からロケットで打ち上げられ、小惑星のイトカワを目指した。試料を収めたカプセルは2010年に地球へ戻り、オーストラリアの砂漠で見つかった。
宇宙航空研究開発機構はアメリカやフランスの研究者と微粒子を調べ、隕石のふるさとや太陽系の歴史に迫っている。成果を伝える展示には東京から新幹線で訪れる家族連れもいた。`;
const EXAMPLE_SITE_ID = "jawiki";
const EMPTY_DOCUMENT = { text: "", title: "", fileName: "", inputFormat: "text", isFormatExplicit: false };
const DEFAULT_OPTIONS = {
  outputFormat: "html",
  threshold: null, // the model's own, until the slider is moved
  maxLinks: "",
  everyMention: false,
  dates: false,
  guessNames: false,
};

// `draft.text` keeps a file's line endings, which a textarea converts to LF.
export const draft = { ...EMPTY_DOCUMENT, ...DEFAULT_OPTIONS, ...loadValue("sessionStorage", "draft") };
const controls = [...document.querySelectorAll("[data-field]")];
let changeListener;
let fileError;

const getValueProperty = (control) => (control.type === "checkbox" ? "checked" : "value");

export function setDraftListener(listener) {
  changeListener = listener;
}

function updateDraft(changes) {
  const previousFormat = draft.inputFormat;
  Object.assign(draft, changes);
  if (!draft.isFormatExplicit) draft.inputFormat = detectFormat(draft.text);
  // Only output in the input format preserves the markup.
  if (draft.inputFormat !== "text" && (draft.inputFormat !== previousFormat || changes.fileName)) {
    draft.outputFormat = draft.inputFormat;
  }
  fileError = undefined;
  if (!saveValue("sessionStorage", "draft", draft)) saveValue("sessionStorage", "draft", null);
  renderEditor();
  changeListener();
}

export function renderEditor() {
  for (const control of controls) {
    const value = control.id === "text" ? draft.text.replace(/\r\n?/g, "\n") : draft[control.dataset.field];
    const property = getValueProperty(control);
    // Assigning an equal value would reset the caret and the undo history.
    if (value !== null && control[property] !== value) control[property] = value;
  }
  getElement("example").hidden = site.id !== EXAMPLE_SITE_ID || Boolean(draft.text);
  setMessage("file-name", draft.fileName);
  setMessage("file-error", fileError && translate(...fileError));

  const detectedFormat = detectFormat(draft.text);
  const isEscaped = draft.inputFormat === "text" && detectedFormat !== "text";
  const isDetected = draft.inputFormat !== "text" && !draft.isFormatExplicit;
  const otherFormat = isEscaped ? detectedFormat : "text";
  getElement("format-hint").hidden = !isEscaped && !isDetected;
  getElement("format-message").textContent = translate(
    isEscaped ? "formatEscaped" : "formatDetected",
    translate(`format.${detectedFormat}`),
  );
  getElement("switch-format").textContent = translate("switchFormat", translate(`format.${otherFormat}`));
  getElement("switch-format").onclick = () => updateDraft({ inputFormat: otherFormat, isFormatExplicit: true });
}

function handleInput({ target: control }) {
  const value = control[getValueProperty(control)];
  if (control.id === "text") {
    updateDraft(value ? { text: draft.text.includes("\r\n") ? value.replaceAll("\n", "\r\n") : value } : EMPTY_DOCUMENT);
  } else {
    updateDraft({ [control.dataset.field]: value, ...(control.id === "input-format" && { isFormatExplicit: true }) });
  }
}

function showFileError(messageKey, file) {
  fileError = [messageKey, file.name];
  renderEditor();
}

async function openFile(file) {
  if (file.size > Number(getElement("file").dataset.maxBytes)) return showFileError("error.fileTooLarge", file);
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await file.arrayBuffer());
  } catch {
    return showFileError("error.fileEncoding", file);
  }
  // UTF-16 and ISO-2022-JP can be valid UTF-8, but contain NUL or ESC.
  if (/[\0\x1b]/.test(text)) return showFileError("error.fileEncoding", file);

  const previousDraft = { ...draft };
  const format = getFileFormat(file.name);
  const title = format === "wikitext" ? splitFileName(file.name).stem : "";
  updateDraft({ text, title, fileName: file.name, inputFormat: format, isFormatExplicit: Boolean(format) });
  if (previousDraft.text) offerUndo("textReplaced", () => updateDraft(previousDraft));
}

for (const control of controls) control.addEventListener("input", handleInput);
getElement("example").addEventListener("click", () => updateDraft({ ...EMPTY_DOCUMENT, text: EXAMPLE_TEXT }));
getElement("open-file").addEventListener("click", () => getElement("file").click());
getElement("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await openFile(target.files[0]);
  target.value = ""; // otherwise choosing the same file again fires no event
});
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
