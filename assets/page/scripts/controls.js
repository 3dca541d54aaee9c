// Keeps the inputs and the settings in step, in both directions.

/** @import {Player} from "./player.js" */
/** @import {Value} from "./protocol" */
import {findAll, focusedBeside, on, typing} from "./dom.js";
import {briefly, parseNumber} from "./numbers.js";

/** A cell goes on showing 49/3 where that is what was typed. @type {Map<string, {text: string, value: number | null}>} */
const typedCells = new Map();

/** @param {Player} player */
export function showValues(player) {
  const {values, page, root} = player;
  for (const input of findAll(root, "[data-setting]")) {
    const name = input.dataset.setting;
    /** @type {any} */
    const value = values[name];
    if (input.type === "range") {
      const steps = page.steps[name];
      input.max = steps.length - 1;
      if (steps.includes(value)) input.value = steps.indexOf(value);
      input.ariaValueText = briefly(value);
      input.style.setProperty("--at", input.value / (input.max || 1) || 0);
    } else if (input.type === "checkbox") {
      input.checked = value.includes(input.value);
    } else if (input.dataset.index) {
      input.readOnly = !player.canChange(name);
      const [entry, typed] = [value?.[input.dataset.index] ?? null, typedCells.get(input.id)];
      if (!typing.has(input)) write(input, typed && typed.value === entry ? typed.text : briefly(entry ?? "", 6));
    } else if (!typing.has(input)) {
      write(input, briefly(value));
    }
  }
}

/**
 * Writing the same text again would drop the selection.
 * @type {(input: HTMLInputElement, text: string) => void}
 */
function write(input, text) {
  if (input.value !== text) input.value = text;
}

/** @type {(input: HTMLInputElement, player: Player) => Value} */
function valueOf(input, {page, values}) {
  const {setting: name = "", index} = input.dataset;
  if (input.type === "range") return page.steps[name][Number(input.value)];
  if (input.type === "checkbox") return findAll(input.closest(".ticks") ?? input, ":checked").map((box) => box.value);
  if (input.tagName === "SELECT") return input.value;
  if (!index) return parseNumber(input.value, "whole" in input.dataset);
  const entries = [.../** @type {(number | null)[]} */ (values[name])];
  const value = entries[Number(index)] = input.value.trim() ? parseNumber(input.value) : null;
  typedCells.set(input.id, {text: input.value, value});
  return Array.from(entries, (entry) => entry ?? null);
}

/** @param {Player} player */
export function watchControls(player) {
  const {root} = player;
  /** @param {HTMLInputElement} input */
  const commit = (input) => {
    try {
      const value = valueOf(input, player);
      typing.delete(input);
      input.classList.remove("unread");
      player.change(input.dataset.setting ?? "", value);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      // A cell keeps its text, to be corrected. A slider's box goes back to where the slider is.
      if (input.dataset.index) input.classList.add("unread");
      else typing.delete(input);
      player.status.notify([error.message]);
      showValues(player);
    }
  };
  on(root, "input", "[data-setting]", (input) => {
    if (input.type === "range") commit(input);
    else if (input.type === "text") typing.add(input);
  });
  on(root, "change", "select[data-setting], [type=checkbox][data-setting]", commit);
  on(root, "keydown", "input[data-setting]:not([type], [readonly])", (input, event) => {
    const nudge = input.dataset.index && {ArrowUp: 1, ArrowDown: -1}[event.key];
    if (nudge) input.value = briefly(/** @type {any} */ (player.values[input.dataset.setting])[input.dataset.index] + nudge || 0, 6);
    if (nudge || event.key === "Enter") commit(input);
    if (event.key === "Enter") input.select();
  });
  // A table's cell is taken out and put back whenever the table is redrawn, which fires "focusout"
  // in the middle of a number. So a box counts as left only if the focus stays away.
  on(root, "focusout", "[data-setting]", (input) => queueMicrotask(() => {
    if (typing.has(input) && input.isConnected && focusedBeside(input) !== input) commit(input);
  }));
}

/**
 * Steps a slider to its end, from its start if it is there already. A second press stops it.
 * @param {Player} player
 * @param {HTMLButtonElement | null} button
 */
export function play(player, button) {
  const wasPlaying = button?.ariaPressed === "true";
  clearInterval(player.playing);
  for (const each of findAll(player.root, ".play")) each.ariaPressed = "false";
  if (!button || wasPlaying) return;
  const name = button.value;
  const advance = () => {
    const steps = player.page.steps[name];
    const next = (steps.indexOf(Number(player.values[name])) + 1) % steps.length;
    player.change(name, steps[next]);
    if (next === steps.length - 1) play(player, null);
  };
  button.ariaPressed = "true";
  player.playing = setInterval(advance, Math.max(250, Math.min(900, 11000 / player.page.steps[name].length)));
  advance();
}
