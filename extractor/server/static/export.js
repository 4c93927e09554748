// Copies or downloads the linked document.
import { downloadText, getElement } from "./dom.js";
import { splitFileName } from "./format_detection.js";
import { translate } from "./messages.js";

const EXTENSIONS = { html: "html", markdown: "md", wikitext: "wiki", json: "json", tsv: "tsv" };

async function copyOutput(output) {
  try {
    await navigator.clipboard.writeText(output);
    getElement("copy").textContent = translate("copied");
  } catch {
    // The Clipboard API is unavailable over plain HTTP from another machine.
    Object.assign(getElement("output"), { hidden: false, value: output }).select();
    getElement("copy").textContent = translate("copyManually");
  }
}

/** `result` is undefined while there is no current output. */
export function renderExport(result, fileName) {
  const { stem } = splitFileName(fileName || "document");
  getElement("output").hidden = true;
  Object.assign(getElement("copy"), {
    disabled: !result,
    textContent: translate("copy"),
    onclick: () => copyOutput(result.output),
  });
  Object.assign(getElement("download"), {
    disabled: !result,
    onclick: () => downloadText(`${stem}.linked.${EXTENSIONS[result.request.output_format]}`, result.output),
  });
}
