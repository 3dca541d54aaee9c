// The drawers, and the side bar where it is a menu. At most one of them is open.

/** @import {Player} from "./player.js" */
import {find, findAll} from "./dom.js";

/**
 * Opens one drawer, or the menu, and closes the others.
 * @type {(player: Player, name: string) => void}
 */
export function toggleDrawer(player, name) {
  const side = player.find("#side");
  if (side.classList.toggle("open", name === "side" && !side.classList.contains("open"))) find(side, "button").focus();
  showOutline(player);
  for (const drawer of findAll(player.root, "dialog")) {
    if (drawer.id === name && !drawer.open) drawer.show();
    else drawer.close();
  }
  // Not by `autofocus`, which a frame from another site may not use.
  player.find("dialog[open] .drawer-body")?.focus();
  if (player.find("#glossary").open) player.glossary.search();
  if (player.find("#guesses").open) player.guesses.show();
}

/**
 * Closes those whose links lead to other places.
 * @param {Player} player
 */
export function closeGuides(player) {
  player.find("#side").classList.remove("open");
  for (const drawer of findAll(player.root, "#about, #glossary, #guesses")) drawer.close();
}

/**
 * A long unit's outline scrolls.
 * @param {Player} player
 */
export function showOutline(player) {
  player.find(".outline [aria-current]")?.scrollIntoView({block: "nearest"});
}
