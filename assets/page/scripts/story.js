// Plays a scene: its steps, its question, and whether its words still hold.

/** @import {Player} from "./player.js" */
import {currentQuery} from "./address.js";
import {findAll} from "./dom.js";
import {toggleDrawer} from "./drawers.js";
import {parseNumber} from "./numbers.js";
import {handBack} from "./slides.js";

export class Story {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    /** The tile that the visitor made fill the screen, from 1; "all" for none; else the step's. */
    this.chosenTile = player.link.standalone ? currentQuery().tile ?? "" : "";
  }

  get click() {
    return Number(this.player.values.click);
  }

  /** Undefined outside a scene, and where a slider has left it. */
  get step() {
    const {page: {story}, values} = this.player;
    const step = story?.steps[this.click];
    return step && story.pinned.every((name) => values[name] === step.sliders[name]) ? step : undefined;
  }

  /** How many clicks from here the answer comes. */
  get untilAnswer() {
    const at = this.step ? this.player.page.story?.steps.findIndex((step) => step.reveals) ?? -1 : -1;
    return at < 0 ? NaN : at - this.click;
  }

  /** Whether the next click leaves the scene. */
  get isOver() {
    return Boolean(this.player.page.place[2]) && !(this.step && this.player.page.story?.steps[this.click + 1]);
  }

  get focus() {
    const tile = this.chosenTile ? Number(this.chosenTile) - 1 : this.step?.focus ?? NaN;
    return tile in this.player.page.grids ? tile : null;
  }

  /** @param {number} tile */
  toggleTile(tile) {
    this.chosenTile = this.focus === null ? String(tile + 1) : this.step?.focus == null ? "" : "all";
    this.player.update();
  }

  /**
   * A step on or back; past either end, to the neighbouring scene.
   * @param {1 | -1} by
   */
  advance(by) {
    if (this.player.moving || this.player.room?.takes(by)) return;
    if (by > 0 && this.untilAnswer === 1) this.player.find(".ask").requestSubmit();
    else if (this.step && this.player.page.story?.steps[this.click + by]) this.stepTo(this.click + by);
    else this.#leave(by);
  }

  /**
   * Where there is no such scene, to the slides around this page, or else to the reader's guesses.
   * @param {1 | -1} by
   */
  #leave(by) {
    const {player} = this;
    const place = player.find(by > 0 ? "a[rel=next]" : "a[rel=prev]")?.dataset.place?.split("/");
    const {embed, alone} = player.display;
    if (place && !alone && (!embed || place[0] === player.page.place[0])) player.go(place, by < 0 ? {click: "last"} : {});
    else if (!handBack(player, by) && by > 0 && !alone && player.guesses.due) toggleDrawer(player, "guesses");
  }

  /** @param {number} click */
  stepTo(click) {
    const steps = this.player.page.story?.steps ?? [];
    const [before, after] = [steps[this.click].sliders, steps[click].sliders];
    const moved = Object.entries(after).filter(([name, value]) => value !== before[name]);
    this.chosenTile = "";
    this.player.changeAll({click, ...Object.fromEntries(moved)}, true);
  }

  /** @param {string} guess as typed or chosen; empty keeps an earlier one */
  reveal(guess) {
    const {player} = this;
    try {
      if (guess && player.find(".ask input")) parseNumber(guess.replace(/\s*%$/, ""), true);
    } catch (error) {
      return player.status.notify([/** @type {Error} */ (error).message]);
    }
    if (guess) player.memory.note(player.page.place, {guess});
    player.status.notify([]);
    this.stepTo(this.click + 1);
    player.find(".result").focus({preventScroll: true});
  }

  /** Shows and hides the page's regions for this step. The stage sees to the figures. */
  show() {
    const {player, step, click} = this;
    const until = this.untilAnswer;
    const states = {
      departed: Boolean(player.page.place[2]) && !step,
      building: Boolean(step?.figures.length || step?.layers.length),
      unanswered: until > 0,
      asking: until === 1,
      answering: until === 0,
    };
    for (const [name, holds] of Object.entries(states)) player.root.classList.toggle(name, holds);
    for (const el of findAll(player.root, "[data-click]")) {
      el.classList.toggle("current", Number(el.dataset.click) === click);
      el.classList.toggle("past", Number(el.dataset.click) < click);
    }
    for (const el of findAll(player.root, "[data-control]")) el.hidden = Boolean(step?.controls.includes(el.dataset.control));
  }

  showGuess() {
    if (!(this.untilAnswer >= 0)) return;
    const {player} = this;
    const {guess = ""} = player.memory.scene(player.page.place);
    const [box, answer] = [player.find(".ask input"), player.find("[data-answer]")];
    if (box && !box.value && !box.matches(":focus")) box.value = guess;
    for (const choice of findAll(player.root, ".ask .option")) choice.ariaPressed = String(choice.value === guess);
    const unit = player.find(".result").dataset.unit;
    const verdict = box || !answer ? `${guess.endsWith("%") ? "" : unit}.` : answer.textContent === guess ? " ✓" : " ✗";
    player.find(".guess").textContent = guess ? `Your guess: ${guess}${verdict}` : "";
  }
}
