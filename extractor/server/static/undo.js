// A notification that offers to undo the last destructive action.
import { getElement } from "./dom.js";
import { translate } from "./messages.js";

export function offerUndo(messageKey, undoAction) {
  getElement("undo-message").dataset.message = messageKey;
  getElement("undo-message").textContent = translate(messageKey);
  getElement("undo-notification").hidden = false;
  getElement("undo").onclick = () => {
    hideNotification();
    undoAction();
  };
}

function hideNotification() {
  getElement("undo-notification").hidden = true;
}

getElement("dismiss-undo").addEventListener("click", hideNotification);
