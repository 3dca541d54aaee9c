// What the buttons, forms and keys around a lesson do.

const CHUNK_BYTES = 1_500_000;

const ACTIONS = {
  play,
  press: (player, button) => player.request("press", {name: button.value}),
  dismiss: (player) => player.notify([]),
  projector: (player) => player.setDisplay({projector: !player.display.projector}),
  theme: (player) => player.setDisplay({dark: !player.display.dark}),
  saveSvg: (player, button) => saveImage(button.closest("figure"), "svg"),
  savePng: (player, button) => saveImage(button.closest("figure"), "png"),
  saveCsv(player, button) {
    const figure = button.closest("figure");
    player.request("csv", {slot: figure.dataset.slot, name: fileName(figure)});
  },
  copyLink(player, button) {
    player.find("#link").select();
    // The clipboard API is closed to a classroom's plain http address.
    if (!document.execCommand("copy")) return;
    button.textContent = "Copied";
    setTimeout(() => { button.textContent = "Copy link"; }, 1500);
  },
};

const FORMS = {
  reveal: (player, data, submitter) => player.reveal(submitter?.value || data.get("guess") || ""),
  use(player, data) {
    player.find("#file-status").textContent = "Preparing the data…";
    const [response, curve_input] = [data.get("response"), data.get("curve_input")];
    player.request("use", {response, curve_input, log: data.has("log"), features: data.getAll("features")});
  },
};

const fileName = (figure) => figure.frame.title.toLowerCase().match(/[a-z0-9]+/g)?.slice(0, 8).join("-") ?? "figure";

function download(name, blob) {
  const link = Object.assign(document.createElement("a"), {href: URL.createObjectURL(blob), download: name});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function saveImage(figure, type) {
  download(`${fileName(figure)}.${type}`, await figure.canvas.image(type));
}

async function upload(player, input) {
  const [file] = input.files;
  const [status, limit] = [player.find("#file-status"), Number(input.dataset.limit)];
  if (!file) return;
  const tooLarge = file.size > limit;
  status.textContent = tooLarge ? `${file.name} is larger than ${limit / 1e6} MB, which is the limit.` : `Reading ${file.name}…`;
  for (let start = 0; !tooLarge && start < Math.max(file.size, 1); start += CHUNK_BYTES) {
    const url = await new Promise((resolve) => {
      const reader = Object.assign(new FileReader(), {onload: () => resolve(reader.result)});
      reader.readAsDataURL(file.slice(start, start + CHUNK_BYTES));
    });
    const chunk = url.split(",")[1] ?? "";
    player.request("upload", {name: file.name, chunk, first: !start, last: start + CHUNK_BYTES >= file.size});
  }
  input.value = "";
}

// Opens one drawer, or the menu, and closes the others.
function toggle(player, name) {
  const side = player.find("#side");
  side.classList.toggle("open", name === "side" && !side.classList.contains("open"));
  if (side.classList.contains("open")) side.querySelector("button").focus();
  for (const drawer of player.root.querySelectorAll("dialog")) {
    if (drawer.id === name && !drawer.open) drawer.show();
    else drawer.close();
  }
}

function onKey(player, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !player.page) return;
  const typing = event.composedPath()[0].matches?.("select, input:not([type=range], [type=checkbox])");
  const key = event.key.toLowerCase();
  if (key === "pagedown" && player.asking) player.find(".ask").requestSubmit();
  else if (key === "pagedown") player.find("a[rel=next]")?.click();
  else if (key === "pageup") player.find("a[rel=prev]")?.click();
  else if (key === "escape") return toggle(player, "");
  else if (key === "p" && !typing) ACTIONS.projector(player);
  else if (key === "d" && !typing) ACTIONS.theme(player);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

function watchChrome(player) {
  const {root, link} = player;
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-go], [data-do], [data-act], [data-toggle]");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const {go, act, toggle: drawer, do: action} = target.dataset;
    event.preventDefault();
    if (go) {
      const [lesson, view, scene] = go.split("/");
      player.find("#side").classList.remove("open");
      player.request("go", {lesson, view, scene});
    } else if (act) ACTIONS[act](player, target);
    else if (drawer) toggle(player, drawer);
    else {
      if (action === "export") player.notify(["Writing the page…"]);
      player.request(action);
    }
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    FORMS[event.target.dataset.form](player, new FormData(event.target), event.submitter);
  });
  player.find("#file").addEventListener("change", ({target}) => upload(player, target));
  // JupyterLab would take the arrow keys. It sees only the outermost element around the focus.
  root.addEventListener("focusin", () => { document.activeElement.dataset.lmSuppressShortcuts = "true"; });
  // In the capture phase, because a focused slider would take the clicker's keys.
  (link.standalone ? window : root).addEventListener("keydown", (event) => onKey(player, event), true);
}
