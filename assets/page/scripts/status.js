// What the page says about itself: notices, and the bar that shows that it is busy.

import {find, make} from "./dom.js";

/** How long a visitor waits without being told so. */
export const PATIENCE_MS = 300;

export class Status {
  #busyTimer = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string[]} texts */
  notify(texts) {
    find(this.root, ".notice").hidden = !texts.length;
    find(this.root, ".notice ul").replaceChildren(...texts.map((textContent) => make("li", {textContent})));
  }

  /** @param {boolean} waiting */
  showBusy(waiting) {
    const busy = find(this.root, ".busy");
    if (waiting) {
      this.#busyTimer ||= setTimeout(() => { busy.hidden = false; }, PATIENCE_MS);
      return;
    }
    clearTimeout(this.#busyTimer);
    this.#busyTimer = 0;
    busy.hidden = true;
    find(this.root, "progress").removeAttribute("value");
  }

  /** @param {number} fraction */
  showProgress(fraction) {
    find(this.root, "progress").value = fraction;
  }
}
