// JSON values in Web Storage, separately for each site. `area` is "localStorage" or "sessionStorage".
import { site } from "./dom.js";

export const getStorageKey = (name) => `wikianchor:${site.id}:${name}`;

export function loadValue(area, name) {
  try {
    return JSON.parse(window[area].getItem(getStorageKey(name)));
  } catch {
    return null;
  }
}

/** Return false if storage is disabled or full. */
export function saveValue(area, name, value) {
  try {
    window[area].setItem(getStorageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
