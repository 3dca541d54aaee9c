// What the buttons, links and forms around a lesson do.

/** @import {Player} from "./player.js" */
import {play} from "./controls.js";
import {download, findAll, on} from "./dom.js";
import {toggleDrawer} from "./drawers.js";

/** Those of `data-act`. A button with `data-do` asks Python instead. @type {Record<string, (player: Player, button: any) => unknown>} */
const ACTIONS = {
  play,
  press: (player, button) => player.request("press", {name: button.value}),
  collect: (player) => player.collector.collect(),
  dismiss: (player) => player.status.notify([]),
  projector: (player) => player.setDisplay({projector: !player.display.projector}),
  theme: (player) => player.setDisplay({dark: !player.display.dark}),
  next: (player) => player.story.advance(1),
  prev: (player) => player.story.advance(-1),
  step: (player, button) => player.story.stepTo(Number(button.dataset.click)),
  tile: (player, button) => player.story.toggleTile(Number(button.value)),
  saveSvg: (_, button) => saveImage(button.closest("figure"), "svg"),
  savePng: (_, button) => saveImage(button.closest("figure"), "png"),
  saveCsv(player, button) {
    const figure = button.closest("figure");
    player.request("csv", {slot: figure.dataset.slot, name: fileName(figure)});
  },
  export(player) {
    if (player.request("export", {})) player.status.notify(["Writing the page…"]);
  },
  tickAll(_, button) {
    for (const box of findAll(button.closest(".ticks"), ":not(.unmatched) > [type=checkbox]:enabled")) box.checked = button.value === "all";
  },
  copyLink(player, button) {
    player.address.write();
    player.find("#link").select();
    // The clipboard API is closed to a classroom's plain http address.
    if (!document.execCommand("copy")) return;
    button.textContent = "Copied";
    setTimeout(() => { button.textContent = "Copy link"; }, 1500);
  },
};

/** @param {HTMLElement} figure */
const fileName = (figure) => (figure.dataset.name ?? "figure").replaceAll("_", "-");

/** @type {(figure: any, type: "svg" | "png") => Promise<void>} */
async function saveImage(figure, type) {
  download(`${fileName(figure)}.${type}`, await figure.canvas.image(type));
}

/** @param {Player} player */
export function watchButtons(player) {
  const {root} = player;
  on(root, "click", "[data-go], [data-do], [data-act], [data-toggle]", (target, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const {go, act, toggle, do: action} = target.dataset;
    event.preventDefault();
    if (go) player.go(go.split("/"));
    else if (act) ACTIONS[act](player, target);
    else if (toggle) toggleDrawer(player, toggle);
    else player.request(action, {});
  });
  on(root, "pointerdown", "main", (_, {target}) => {
    const onMenuButton = target instanceof Element && target.closest("#menu");
    if (!onMenuButton) player.find("#side").classList.remove("open");
  });
  on(root, "submit", "form", (form, event) => {
    event.preventDefault();
    if (form.dataset.form === "use") player.data.use(form);
    else if (form.dataset.form === "reveal") player.story.reveal(event.submitter?.getAttribute("value") || form.guess?.value.trim() || "");
  });
  on(root, "input", ".ask input", (box) => player.memory.note(player.page.place, {guess: box.value.trim()}));
}
