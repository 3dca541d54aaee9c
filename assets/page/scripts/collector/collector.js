// "My unit": the browser keeps the steps, and Python checks them and writes the file.

/** @import {Player} from "../player.js" */
/** @import {Collected, Outcome} from "../protocol" */
/** @import {Step} from "./step.js" */
/** @typedef {{title: string, steps: Step[]}} Unit */
import {download, find, findAll, focusedBeside, on, same} from "../dom.js";
import {toggleDrawer} from "../drawers.js";
import {UNIT} from "../memory.js";
import {entryOf, follow, number, rowOf, showMistakes} from "./step.js";

/** @type {Collected} */
const SLIDE = {entry: {}, title: "Slide", about: "Words alone", numbers: [], data: null};

export class Collector {
  /** @type {Unit} */
  unit = {title: "", steps: []};
  /** As it was before the latest removal. @type {Unit | null} */
  #before = null;
  /** The box that a number would go into. @type {HTMLTextAreaElement | null} */
  #lastBox = null;
  #address = "";

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.drawer = player.find("#my-unit");
    if (!player.link.live || !player.link.standalone) return;
    on(this.drawer, "click", "[data-edit]", (button) => this.#edit(button));
    on(this.drawer, "input", "#unit-title, [name]:not(details, [name=place])", (box) => this.#type(box));
    on(this.drawer, "change", "[name=place]", (box) => this.#move(this.#indexOf(box), Number(box.value) - 1));
    on(this.drawer, "focusin", "[name=say], [name=prompt], [name=why]", (box) => { this.#lastBox = box; });
    addEventListener("storage", ({key}) => key === UNIT && this.#load()); // another tab's edits
    this.#load();
  }

  /** @returns {HTMLElement[]} */
  get #rows() {
    return findAll(this.drawer, "#unit-steps > li");
  }

  /** Asks Python for the step that shows this screen. */
  collect() {
    this.#address = this.player.address.query();
    this.player.request("collect", {tile: this.player.story.focus});
  }

  /** @param {Outcome} outcome */
  hear({step, file, mistakes = []}) {
    if (step) return this.#add(step, this.#address);
    this.#rows.forEach((row, i) => showMistakes(row, mistakes.filter((each) => each.step === i + 1)));
    if (file) {
      download(file[0], new Blob([file[1]]));
      return this.#say(`Downloaded. To teach from it, run “outofsample ${file[0]}” in its folder.`);
    }
    const wrong = [...new Set(mistakes.map((each) => each.step).filter(Boolean))];
    const general = mistakes.filter((each) => !each.step).map(({text}) => text);
    this.#say(["Not downloaded.", ...general, wrong.length ? `Please mend step ${wrong.join(", step ")}.` : ""].join(" "));
    if (wrong.length) this.#open(wrong[0] - 1, "summary");
  }

  /** @type {(collected: Collected, address: string) => void} */
  #add(collected, address) {
    const {steps} = this.unit;
    const limit = Number(find(this.drawer, "template").dataset.limit);
    const other = collected.data ? steps.findIndex(({data}) => data && !same(data, collected.data)) : -1;
    if (!this.drawer.open) toggleDrawer(this.player, "my-unit");
    if (steps.length >= limit) return this.#say(`Not added: a unit may have at most ${limit} steps. Download this one, and start another.`);
    if (other >= 0) {
      const {file, response} = steps[other].data ?? {};
      return this.#say(`Not added: a unit has one file of data, read in one way. Step ${other + 1} uses “${file}” with the response “${response}”, and this screen has another file or other choices under Data.`);
    }
    this.#replace({...this.unit, steps: [...steps, {...collected, address, typed: {}}]}, `Added as step ${steps.length + 1}.`);
    this.#open(steps.length, collected === SLIDE ? "[name=title]" : "summary");
  }

  /** @param {HTMLButtonElement} button */
  #edit(button) {
    const [{unit, player}, i] = [this, this.#indexOf(button)];
    /** @type {Record<string, () => unknown>} */
    const edits = {
      slide: () => this.#add(SLIDE, ""),
      up: () => this.#move(i, i - 1),
      down: () => this.#move(i, i + 1),
      remove: () => this.#remove({...unit, steps: unit.steps.toSpliced(i, 1)}, `Removed step ${i + 1}.`),
      clear: () => this.#remove({title: "", steps: []}, "Removed every step."),
      undo: () => {
        this.#replace(this.#before ?? unit, "It is back.");
        find(this.drawer, "#unit-title").focus();
      },
      insert: () => this.#insert(this.#rows[i], `{${button.value}}`),
      show: () => player.follow(Object.fromEntries(new URLSearchParams(unit.steps[i].address))),
      download: () => {
        const steps = unit.steps.map((step) => ({...step, entry: entryOf(step)}));
        if (player.request("unit", {title: unit.title.trim(), steps})) this.#say("Checking each step…");
      },
    };
    edits[button.dataset.edit ?? ""]();
  }

  /** @param {HTMLInputElement} box */
  #type(box) {
    const i = this.#indexOf(box);
    if (i < 0) this.unit.title = box.value;
    else {
      Object.assign(this.unit.steps[i].typed, {[box.name]: box.value});
      follow(this.#rows[i], this.unit.steps[i]);
    }
    this.#save("");
  }

  /** @type {(row: HTMLElement, text: string) => void} */
  #insert(row, text) {
    const box = row.contains(this.#lastBox) ? this.#lastBox : find(row, "[name=say]");
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    box.focus();
    this.#type(box);
  }

  /** @type {(from: number, to: number) => void} */
  #move(from, to) {
    const [{steps}, rows] = [this.unit, this.#rows];
    if (to in steps && to !== from) {
      // The others move around it, since moving an element takes its focus away.
      if (to < from) rows[from].after(...rows.slice(to, from));
      else rows[from].before(...rows.slice(from + 1, to + 1));
      steps.splice(to, 0, ...steps.splice(from, 1));
      focusedBeside(this.drawer)?.scrollIntoView({block: "nearest"});
      this.#save(`Moved to place ${to + 1}.`);
    }
    this.#rows.forEach(number);
  }

  /** @type {(rest: Unit, message: string) => void} */
  #remove(rest, message) {
    const before = this.unit;
    this.#replace(rest, message);
    this.#before = before;
    Object.assign(find(this.drawer, "[data-edit=undo]"), {hidden: false}).focus({preventScroll: true});
  }

  /** @type {(unit: Unit, message: string) => void} */
  #replace(unit, message) {
    this.unit = unit;
    this.#show();
    this.#save(message);
  }

  #load() {
    this.unit = this.player.memory.unit() ?? this.unit;
    this.#show();
    this.#say("");
  }

  /** @param {string} message */
  #save(message) {
    this.#say(this.player.memory.keepUnit(this.unit) ? message : "This browser cannot keep the unit. Download it before you leave the page.");
  }

  #show() {
    const {drawer, unit: {title, steps}} = this;
    const file = steps.find(({data}) => data)?.data?.file;
    find(drawer, "#unit-title").value = title;
    find(drawer, "#unit-steps").replaceChildren(...steps.map((step) => rowOf(find(drawer, "template"), step)));
    this.#rows.forEach(number);
    find(drawer, "#unit-data").hidden = !file;
    find(drawer, "#unit-data b").textContent = file;
    this.player.root.classList.toggle("collected", steps.length > 0);
  }

  /** @type {(index: number, focus: string) => void} */
  #open(index, focus) {
    const row = this.#rows[index];
    find(row, "details").open = true;
    find(row, focus).focus();
    row.scrollIntoView({block: "center"});
  }

  /** @param {string} message */
  #say(message) {
    find(this.drawer, "#unit-status").textContent = message;
    find(this.drawer, "[data-edit=undo]").hidden = true;
  }

  /** @param {Element} el */
  #indexOf(el) {
    return this.#rows.findIndex((row) => row.contains(el));
  }
}
