// The keyboard, and the clickers that pretend to be one.

/** @import {Player} from "./player.js" */
import {toggleDrawer} from "./drawers.js";
import {handBack} from "./slides.js";

/** @type {Record<string, 1 | -1>} */
const PAGES = {pagedown: 1, pageup: -1};
/** @type {Record<string, 1 | -1>} */
const ARROWS = {arrowright: 1, arrowdown: 1, arrowleft: -1, arrowup: -1};

/** @param {Player} player */
export function watchKeys(player) {
  const {root, link} = player;
  // JupyterLab would take the arrow keys. It sees only the outermost element around the focus.
  root.addEventListener("focusin", () => document.activeElement?.setAttribute("data-lm-suppress-shortcuts", "true"));
  // In the capture phase, because a focused slider would take the clicker's keys.
  (link.standalone ? window : root).addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || !handle(player, event)) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}

/**
 * Whether the key was ours.
 * @type {(player: Player, event: KeyboardEvent) => boolean}
 */
function handle(player, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !player.page) return false;
  const [target] = event.composedPath();
  const within = (/** @type {string} */ selector) => target instanceof Element && Boolean(target.closest(selector));
  const key = event.key.toLowerCase();
  if (key === "escape") {
    if (player.display.embed && !player.find("dialog[open], #side.open")) handBack(player, 0);
    toggleDrawer(player, "");
    player.glossary.hide();
  }
  if (player.bare || within("select, textarea, input:not([type=range], [type=checkbox])") && !(key in PAGES)) return false;
  const {projector, dark} = player.display;
  // In a drawer, and where the page scrolls, these keys scroll as they do anywhere else.
  const scrolls = within("dialog") || (!projector && (key === "arrowdown" || key === "arrowup"));
  const by = scrolls ? 0 : PAGES[key] ?? (within("input, .words") || event.shiftKey ? 0 : ARROWS[key]);
  if (by) player.story.advance(by);
  // As in the slides around it.
  else if (key === " " && player.display.alone && !within("button, a, input, dialog")) player.story.advance(event.shiftKey ? -1 : 1);
  // A clicker has no other way out of the summary.
  else if (key === "pageup" && within("#guesses") && !player.find("#guesses .drawer-body").scrollTop) toggleDrawer(player, "");
  else if (player.room && (key === "b" || key === ".")) player.room.act(); // a clicker's blank screen
  else if (key === "/") toggleDrawer(player, "glossary");
  else if (key === "p") player.setDisplay({projector: !projector});
  else if (key === "d") player.setDisplay({dark: !dark});
  // A clicker's "start the show" button sends F5, and the show is on already.
  else return key === "f5" && projector;
  return true;
}
