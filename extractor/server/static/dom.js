export const getElement = (id) => document.getElementById(id);

/** String children become text nodes, so a user's text is never parsed as markup. */
export function createElement(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Set the text of an element, and hide it if `text` is empty. */
export function setMessage(id, text) {
  Object.assign(getElement(id), { textContent: text || "", hidden: !text });
}

export function downloadText(fileName, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  createElement("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The site of the served model: `id`, `name` and `language`. */
export const site = document.querySelector("main").dataset;
