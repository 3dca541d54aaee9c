// The visitor's own file: sending it, the Data form, and sending both again after a reload.

/** @import {Player} from "./player.js" */
/** @import {Form, Reply} from "./protocol" */
import {findAll, on} from "./dom.js";
import {toggleDrawer} from "./drawers.js";

const CHUNK_BYTES = 1_500_000;

export class OwnData {
  /** The file that the form is about; empty for the command's own. */
  #file = "";
  /** The file on its way, and the form that was last submitted. */
  #sent = {file: "", /** @type {Form} */ form: {}};

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    on(player.root, "change", "#file", (input) => this.#upload(input));
    on(player.root, "change", "[data-reread]", (input) => {
      if (player.request("revise", {form: fieldsOf(input.form)})) this.#say("Reading again…");
    });
    on(player.root, "input", "#form-response, #form-find", () => this.#showFeatures());
    on(player.root, "keydown", "#form-find", (_, event) => {
      if (event.key === "Enter") event.preventDefault(); // which would submit the form
    });
    on(player.root, "click", "#likely-split", (button) => {
      const select = player.find("#form-holdout");
      select.value = button.value;
      select.dispatchEvent(new Event("change", {bubbles: true}));
    });
  }

  /** @param {HTMLFormElement} form */
  use(form) {
    this.#sent.form = fieldsOf(form);
    if (this.player.request("use", {form: this.#sent.form})) this.#say("Preparing the data…");
  }

  /** Says hello, and hands Python whatever this tab was using before it was reloaded. */
  async restore() {
    const {player} = this;
    const {data} = player.memory.state;
    const file = data?.file ? await player.memory.file(data.file) : undefined;
    player.memory.tidy();
    const usable = data && (file || !data.file);
    player.request("hello", {has_data: Boolean(usable)});
    if (!usable) return;
    this.#file = this.#sent.file = data.file;
    if (file) await this.#send(file.bytes);
    player.request("restore", {name: file?.name ?? "", form: data.form});
  }

  /** @param {NonNullable<Reply["data"]>} outcome */
  hear(outcome) {
    this.#say("");
    if (outcome === "read") this.#file = this.#sent.file;
    if (outcome === "refused") this.#sent.file = this.#file;
    if (outcome !== "used") return;
    this.player.memory.save({data: {file: this.#file, form: this.#sent.form}});
    toggleDrawer(this.player, "");
  }

  /** @param {HTMLInputElement} input */
  async #upload(input) {
    const {player} = this;
    const [file] = input.files ?? [];
    const limit = Number(input.dataset.limit);
    if (!file || !player.reachable()) return;
    if (file.size > limit) return this.#say(`${file.name} is larger than ${limit / 1e6} MB, which is the limit.`);
    this.#say(`Reading ${file.name}…`);
    const bytes = await file.arrayBuffer();
    input.value = "";
    this.#sent.file = crypto.getRandomValues(new Uint32Array(4)).join("-");
    await Promise.all([this.#send(bytes), this.#keep({name: file.name, bytes})]);
    const form = player.find("[data-form=use]");
    player.request("open", {name: file.name, form: form ? fieldsOf(form) : {}});
  }

  /** @param {{name: string, bytes: ArrayBuffer}} file */
  async #keep(file) {
    const {memory} = this.player;
    // Asking for the file in use renews it, so that it is not the one to make room.
    await memory.file(memory.state.data?.file ?? "");
    await memory.keepFile(this.#sent.file, file);
    await memory.tidy();
  }

  /** @param {ArrayBuffer} bytes */
  async #send(bytes) {
    for (let start = 0; start < Math.max(bytes.byteLength, 1); start += CHUNK_BYTES) {
      const reader = new FileReader();
      await new Promise((resolve) => {
        reader.onload = resolve;
        reader.readAsDataURL(new Blob([bytes.slice(start, start + CHUNK_BYTES)]));
      });
      this.player.request("upload", {chunk: String(reader.result).split(",")[1] ?? "", first: !start});
    }
  }

  /** Those that match the search. The response is never a feature. */
  #showFeatures() {
    const response = this.player.find("#form-response").value;
    const sought = this.player.find("#form-find")?.value.trim().toLowerCase() ?? "";
    for (const box of findAll(this.player.root, "[data-form=use] [name=features]")) {
      box.parentElement.hidden = box.value === response;
      box.parentElement.classList.toggle("unmatched", !box.value.toLowerCase().includes(sought));
    }
  }

  /** @param {string} words */
  #say(words) {
    this.player.find("#file-status").textContent = words;
  }
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  /** @type {Form} */
  const fields = {};
  for (const [name, value] of new FormData(form)) (fields[name] ??= []).push(String(value));
  return fields;
}
