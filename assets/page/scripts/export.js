// Answers a player's requests from the screens and frames stored in an export.

/** @import {Bundle, Request, Values} from "./protocol" */
/** @import {Choice} from "./stored/choosing.js" */
/** @import {Index} from "./stored/stored" */
import {currentQuery} from "./address.js";
import {Player} from "./player.js";
import {changed, nearest, withNewSample} from "./stored/choosing.js";
import {csvOf} from "./stored/csv.js";
import {marked} from "./stored/marking.js";
import {addressOf, follow, queryOf, unused} from "./stored/query.js";
import {Shelf} from "./stored/shelf.js";

/** @type {(host: HTMLElement, bundle: Bundle, index: Index, inflate: Shelf["inflate"]) => void} */
export function start(host, bundle, index, inflate) {
  const shelf = new Shelf(index, inflate);
  /** @type {Choice} */
  let now;
  let turn = Promise.resolve();
  const send = (/** @type {Request} */ request) => { turn = turn.then(() => answer(request)).catch(reportError); };
  const player = new Player(host.attachShadow({mode: "open"}), bundle, {live: false, standalone: true, send});
  if (index.alone) player.setDisplay({embed: true, alone: true});
  player.follow(currentQuery());

  /** @param {Request} request */
  async function answer(request) {
    let notes;
    try {
      const [choice, said] = await outcome(request);
      await shelf.sweeps(choice.screen.parts);
      [now, notes] = [choice, said];
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      if (!now) return player.status.notify([error.message]);
      notes = [error.message];
    }
    const {screen, state, values} = now;
    const sweeps = Object.entries(marked(screen, await sweepsOf(now), values));
    const slots = Object.fromEntries(sweeps.map(([slot, {key}]) => [slot, key]));
    const page = {...screen.page, values, slots, steps: {...screen.page.steps, ...state.steps}, address: addressOf(now), request: request.id};
    player.receive({page: {...page, notes: notes.map((text) => ({code: "refused", text}))}, frames: sweeps.map(([, sweep]) => sweep)});
    prepareNext().catch(() => {}); // if it matters, it is reported when the reader gets there
  }

  /** @type {(request: Request) => Promise<[Choice, string[]]>} */
  async function outcome(request) {
    if (request.do === "follow") return opening(request.with.query);
    const [here, notes] = changed(now, request.set);
    if (request.do === "go") return [await go(here, request.with), []];
    if (request.do === "new_sample") return withNewSample(here);
    if (request.do === "reset") return [nearest(here.place, {}), []];
    if (request.do === "press") {
      const changes = here.state.presses[request.with.name];
      return typeof changes === "string" ? [here, [changes]] : changed(here, changes);
    }
    if (request.do === "csv") {
      const {slot, name} = request.with;
      player.receive({file: [`${name}.csv`, csvOf((await sweepsOf(here))[slot], here.values)]});
    }
    return [here, notes];
  }

  /** @param {{view?: string, scene?: string}} wanted */
  function find({view, scene}) {
    return index.places.find((each) => (scene ? each.scene === scene : each.view === view && !each.scene));
  }

  /** @type {(query: Record<string, string>) => Promise<[Choice, string[]]>} */
  async function opening(query) {
    const {view, scene, part} = find(query) ?? index.places[0];
    const strays = Object.entries({lesson: index.lesson, scene, view}).filter(([name, here]) => query[name] && query[name] !== here);
    const [choice, notes] = follow(await shelf.place(part), query);
    return [choice, [...strays.map(([name]) => unused(name, query[name], "this copy does not hold it")), ...notes]];
  }

  /**
   * A scene brings its own settings. To a view, the reader's come along if they are stored there.
   * @type {(from: Choice, to: {lesson: string, view: string, scene: string, then: Values}) => Promise<Choice>}
   */
  async function go(from, {then, ...to}) {
    if (to.lesson === index.lesson) {
      const {part} = find(to) ?? index.places[0];
      return nearest(await shelf.place(part), to.scene ? then : {...from.settings, click: 0});
    }
    player.story.chosenTile = "";
    location.assign(`${to.lesson}.html${player.address.query(queryOf({...to, ...then}))}`);
    return from;
  }

  /** By slot. @param {Choice} choice */
  async function sweepsOf({screen: {parts, page}}) {
    const byKey = new Map((await shelf.sweeps(parts)).map((sweep) => [sweep.key, sweep]));
    return Object.fromEntries(Object.entries(page.slots).map(([slot, key]) => [slot, /** @type {any} */ (byKey.get(key))]));
  }

  /** So that the clicker never waits. */
  async function prepareNext() {
    const [lesson, view, scene] = player.find("a[rel=next]")?.dataset.place?.split("/") ?? [];
    const next = lesson === index.lesson && find({view, scene});
    if (next) await shelf.sweeps((await shelf.place(next.part)).screens[0].parts);
  }
}
