// Keeps the inputs and the settings in step, in both directions.

function showValues(player) {
  const {values, page, root} = player;
  for (const input of root.querySelectorAll("[data-setting]")) {
    const name = input.dataset.setting;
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
      input.readOnly = !player.link.live;
      // A refused entry leaves the table's frame as it was, so only this puts the cell back.
      const entry = value?.[input.dataset.index] ?? null;
      if (!input.typing && (input.validity.badInput || entryIn(input) !== entry)) input.value = entry ?? "";
    } else if (!input.typing) {
      input.value = briefly(value);
    }
  }
}

const briefly = (value) => String(typeof value === "number" && value % 1 ? +value.toPrecision(3) : value);

const entryIn = (input) => (input.value === "" ? null : Number(input.value));

function valueOf(input, player) {
  const name = input.dataset.setting;
  if (input.type === "range") return player.page.steps[name][input.value];
  if (input.type === "checkbox") {
    return [...input.closest(".ticks").querySelectorAll(":checked")].map((box) => box.value);
  }
  if (input.tagName === "SELECT") return input.value;
  if (input.dataset.index) {
    const values = [...player.values[name]];
    values[input.dataset.index] = entryIn(input);
    return Array.from(values, (value) => value ?? null);
  }
  // What is not a plain number goes to Python as it was typed, and gets its explanation there.
  return input.value.trim() && Number.isFinite(+input.value) ? +input.value : input.value;
}

function watchControls(player) {
  const {root} = player;
  const commit = (input) => {
    input.typing = false;
    player.change(input.dataset.setting, valueOf(input, player));
  };
  root.addEventListener("input", ({target, inputType}) => {
    if (!target.dataset.setting) return;
    const stepped = target.dataset.index && (!inputType || inputType === "insertReplacementText");
    if (target.type === "range" || stepped) commit(target);
    else target.typing = target.type === "text" || target.type === "number";
  });
  // A table's cell is taken out and put back whenever the table is redrawn, which fires "change"
  // and "focusout" in the middle of a number. So it waits for Enter, or until the focus has gone.
  root.addEventListener("change", ({target}) => {
    if (target.dataset.setting && target.type !== "range" && !target.dataset.index) commit(target);
  });
  root.addEventListener("keydown", ({target, key}) => key === "Enter" && target.dataset.index && commit(target));
  root.addEventListener("focusout", ({target}) => {
    if (!target.dataset.index) target.typing = false;
    const hasLeft = () => target.isConnected && target.getRootNode().activeElement !== target;
    queueMicrotask(() => target.typing && hasLeft() && commit(target));
  });
}

// Steps a slider to its end, from its start if it is there already. A second press stops it.
function play(player, button) {
  const wasPlaying = button?.ariaPressed === "true";
  clearInterval(player.playing);
  for (const each of player.root.querySelectorAll(".play")) each.ariaPressed = "false";
  if (!button || wasPlaying) return;
  const name = button.value;
  const advance = () => {
    const steps = player.page.steps[name];
    const next = (steps.indexOf(player.values[name]) + 1) % steps.length;
    player.change(name, steps[next]);
    if (next === steps.length - 1) play(player, null);
  };
  button.ariaPressed = "true";
  player.playing = setInterval(advance, Math.max(250, Math.min(900, 11000 / player.page.steps[name].length)));
  advance();
}
