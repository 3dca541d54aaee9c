// A page: it shows what Python laid out, and sends back what the visitor changes.
// There are no statistics here.

/** @import {Display} from "./address.js" */
/** @import {Actions, Bundle, Link, Page, Reply, Request, Value, Values} from "./protocol" */
import {Address, openingDisplay} from "./address.js";
import {watchButtons} from "./buttons.js";
import {Collector} from "./collector/collector.js";
import {play, showValues, watchControls} from "./controls.js";
import {download, find, findAll, make, same, setHtml} from "./dom.js";
import {closeGuides, showOutline, toggleDrawer} from "./drawers.js";
import {Glossary} from "./glossary.js";
import {Guesses} from "./guesses.js";
import {watchKeys} from "./keys.js";
import {Memory} from "./memory.js";
import {OwnData} from "./own-data.js";
import {Room} from "./room.js";
import {watchSlides} from "./slides.js";
import {Stage} from "./stage.js";
import {PATIENCE_MS, Status} from "./status.js";
import {Story} from "./story.js";

const IDLE_MS = 150;

export class Player {
  /** Undefined only until the first reply. @type {Page} */
  page = /** @type {any} */ (undefined);
  /** The page's values, with the visitor's changes on top. @type {Values} */
  values = {};
  offline = false;
  playing = 0;
  /** @type {Reply["ahead"]} */
  ahead;
  /** @type {Record<string, string>} */
  #regions = {};
  /** @type {Values} */
  #unsent = {};
  /** @type {{id: string, urgent: boolean, moves: boolean, since: number, set: Values} | null} */
  #awaited = null;
  #sendTimer = 0;

  /**
   * @param {HTMLElement | ShadowRoot} host
   * @param {Bundle} bundle
   * @param {Link} link
   * @param {boolean} bare only the sliders, figures and sentence
   */
  constructor(host, bundle, link, bare = false) {
    this.bundle = bundle;
    this.link = link;
    this.bare = bare;
    this.memory = new Memory(link.standalone);
    /** @type {Display} */
    this.display = link.standalone ? openingDisplay(this.memory.state.display) : {projector: false, embed: false, alone: false, dark: false};
    this.root = Object.assign(make("div", {className: "player", innerHTML: bundle.html}), {player: this});
    for (const [name, holds] of Object.entries({standalone: link.standalone, live: link.live, bare})) this.root.classList.toggle(name, holds);
    host.append(make("style", {textContent: bundle.style}), this.root);
    if (link.standalone) document.head.append(make("meta", {name: "viewport", content: "width=device-width, initial-scale=1"}));
    this.status = new Status(this.root);
    this.stage = new Stage(this);
    this.story = new Story(this);
    this.address = new Address(this);
    this.data = new OwnData(this);
    this.glossary = new Glossary(this);
    /** Only the presenter has one. */
    this.room = Room.of(this);
    this.guesses = new Guesses(this);
    this.collector = new Collector(this);
    this.setDisplay({});
    watchControls(this);
    watchButtons(this);
    watchKeys(this);
    watchSlides(this);
  }

  /** @param {string} selector */
  find(selector) {
    return find(this.root, selector);
  }

  /** The changes that no page has confirmed yet. */
  get unanswered() {
    return {...this.#awaited?.set, ...this.#unsent};
  }

  /** Whether another place has been asked for, and is not here yet. */
  get moving() {
    return Boolean(this.#awaited?.moves);
  }

  /** @param {string} name */
  canChange(name) {
    return this.link.live || this.page.swept.includes(name) || Boolean(this.page.stored?.includes(name));
  }

  /** @type {(name: string, value: Value) => void} */
  change(name, value) {
    if (same(value, this.values[name])) showValues(this);
    else this.changeAll({[name]: value});
  }

  /**
   * If the frames for these settings are here, Python hears of them once the slider rests.
   * @param {Values} changes
   * @param {boolean} ease
   */
  changeAll(changes, ease = false) {
    const needy = Object.keys(changes).find((name) => this.#needsPython(name, changes[name]));
    // What a learner enters is kept in the address, even if it cannot be marked yet.
    if (needy && !this.page.work.includes(needy) && !this.reachable()) return showValues(this);
    Object.assign(this.values, changes);
    Object.assign(this.#unsent, changes);
    this.stage.cancelled = false;
    this.update(ease);
    clearTimeout(this.#sendTimer);
    // One request at a time, so that a drag leaves no queue; but a slow one is overtaken.
    const overtaking = this.#awaited ? this.#awaited.since + PATIENCE_MS - performance.now() : 0;
    const wait = needy || this.stage.lacksFrame ? overtaking : IDLE_MS;
    if (wait > 0) this.#sendTimer = setTimeout(() => this.request("", {}), wait);
    else this.request("", {});
  }

  /** @type {(name: string, value: Value) => boolean} */
  #needsPython(name, value) {
    return name !== "click" && !(this.page.swept.includes(name) && this.page.steps[name].includes(Number(value)));
  }

  /**
   * Returning to a scene brings back what the learner entered there.
   * @param {string[]} place
   * @param {Values} then
   */
  go(place, then = {}) {
    const [lesson, view, scene] = place;
    const work = scene && scene !== this.page.place[2] ? this.memory.scene(place).work : {};
    closeGuides(this);
    this.address.write();
    const settings = {...work, ...then};
    // The answer to an earlier request would turn the page back.
    const ahead = this.#awaited || Object.keys(settings).length ? undefined : this.ahead;
    if (!this.request("go", {lesson, view, scene, then: settings}) || !ahead || ahead.ticket !== this.page.ticket) return;
    if (lesson === ahead.page.place[0] && scene === ahead.page.place[2]) this.#showAhead(ahead);
  }

  /**
   * Python still answers, and takes the regions and frames here to be those that it sent last.
   * @param {NonNullable<Reply["ahead"]>} ahead
   */
  #showAhead({page, frames}) {
    Object.assign(this.#awaited ?? {}, {urgent: false, set: {}});
    this.stage.cancelled = false;
    this.#turnTo(page);
    this.receive({frames});
  }

  /** @param {Record<string, string>} query */
  follow(query) {
    this.#unsent = {};
    this.#awaited = null;
    this.story.chosenTile = query.tile ?? "";
    this.request("follow", {query});
  }

  /** If not, the visitor is told. */
  reachable() {
    if (this.offline) this.status.notify(["That needs the server, which cannot be reached."]);
    return !this.offline;
  }

  /**
   * Whether it could be sent.
   * @template {keyof Actions} Action
   * @param {Action} action
   * @param {Actions[Action]} details
   */
  request(action, details) {
    clearTimeout(this.#sendTimer);
    if (action ? !this.reachable() : this.offline) return false;
    const [id, set, before] = [Math.random().toString(36).slice(2), this.#unsent, this.#awaited];
    // A saved notebook has no Python to answer, and its swept sliders need none.
    const urgent = action ? action !== "hello" && action !== "room" : Object.keys(set).some((name) => this.#needsPython(name, set[name]));
    const moves = action === "go" || action === "follow";
    this.#awaited = {id, urgent: urgent || Boolean(before?.urgent), moves: moves || this.moving, since: performance.now(), set: this.unanswered};
    this.#unsent = {};
    this.#showWaiting();
    this.link.send(/** @type {Request} */ ({id, set, do: action, with: details}));
    return true;
  }

  /** @param {Reply} reply */
  receive({page, frames = [], ahead, progress, exporting, cancelled, problem, file, code, data, room, unit}) {
    if (unit) return this.collector.hear(unit);
    if (room !== undefined) return this.room?.hear(room);
    if (ahead) {
      this.ahead = ahead;
      return this.stage.prepareFor(ahead.frames);
    }
    if (data) this.data.hear(data);
    if (page) this.#accept(page);
    if (!this.page) return;
    for (const each of frames) this.stage.store(each);
    if (page || cancelled) this.stage.cancelled = Boolean(cancelled);
    if (progress) this.status.showProgress(progress);
    if (exporting !== undefined) this.status.notify([`Writing the page… ${Math.round(100 * exporting)}%`]);
    if (problem) this.status.notify([problem.text]);
    if (code) Object.assign(this.find("#code"), {textContent: code, hidden: false});
    if (file) {
      this.status.notify([]);
      download(file[0], new Blob([file[1]]));
    }
    this.update();
    if (page && !this.#awaited && Object.keys(this.#unsent).length) this.request("", {});
  }

  /** The figures on screen are those of the last page, so its settings go back beside them. */
  loseConnection() {
    this.offline = true;
    const unmet = Object.entries(this.unanswered).filter(([name, value]) => this.#needsPython(name, value) && !this.page.work.includes(name));
    for (const [name] of unmet) this.values[name] = this.page.values[name];
    if (this.#awaited) this.#awaited.moves = false;
    this.data.hear("refused");
    this.status.notify([]);
    this.find(".offline").hidden = false;
    if (this.page) this.update();
  }

  /** @param {Page} page */
  #accept(page) {
    // Regions that have not changed are not sent again, and make no sense to a page that missed them.
    if (Object.entries(page.regions).some(([name, html]) => html === null && !(name in this.#regions))) return;
    for (const [name, html] of Object.entries(page.regions)) this.#regions[name] = html ?? this.#regions[name];
    this.stage.keepOnly(Object.values(page.slots));
    this.#turnTo(page);
  }

  /** @param {Page} page */
  #turnTo(page) {
    const before = /** @type {Page | undefined} */ (this.page);
    const moved = Boolean(before) && !same(page.place, before?.place);
    const {travelling} = this.address;
    if (page.request === this.#awaited?.id) this.#awaited = null;
    if (!this.#awaited) this.address.travelling = false;
    if (moved || !same(page.values, before?.values)) {
      if (!this.find(".unread")) this.status.notify([]);
      this.find("#code").hidden = true;
    }
    this.page = page;
    this.values = {...page.values, ...this.unanswered};
    for (const [name, html] of Object.entries(page.regions)) {
      setHtml(this.find(`[data-region="${name}"]`), html ?? this.#regions[name]);
    }
    if (moved) this.#arrive(travelling);
    if (moved || !before) showOutline(this);
    if (this.link.live) for (const name of page.records) this.#keepRecord(name, moved || !before);
    if (this.link.standalone) document.title = page.title;
    if (page.notes?.length) this.status.notify(page.notes.map(({text}) => text).filter(Boolean));
    const needsFile = page.notes?.some(({code}) => code === "missing-data" || code === "unread-file");
    if (needsFile && !this.find("#data").open) toggleDrawer(this, "data");
  }

  /**
   * A reload in another lesson loses what only the address held, so on arrival it is sent again.
   * @type {(name: string, arriving: boolean) => void}
   */
  #keepRecord(name, arriving) {
    const {records = {}} = this.memory.state;
    const known = /** @type {number[]} */ (this.page.values[name]);
    const all = [...new Set([...records[name] ?? [], ...known])];
    this.memory.save({records: {...records, [name]: all}});
    if (arriving && all.length > known.length) this.values[name] = this.#unsent[name] = all;
  }

  /** @param {boolean} throughHistory */
  #arrive(throughHistory) {
    play(this, null);
    this.find("main").scrollTop = 0;
    if (throughHistory) return;
    this.story.chosenTile = "";
    this.address.write("pushState");
  }

  update(ease = false) {
    const {page, values} = this;
    this.story.show();
    this.room?.show();
    this.stage.show(ease);
    this.story.showGuess();
    this.guesses.update();
    showValues(this);
    for (const words of findAll(this.root, "[data-needs]")) words.hidden = !this.canChange(words.dataset.needs);
    this.find("#projector").ariaPressed = this.display.projector;
    this.find("#theme").ariaPressed = this.display.dark;
    if (page.place[2] && page.work.length) this.memory.note(page.place, {work: Object.fromEntries(page.work.map((name) => [name, values[name]]))});
    if (!this.find("#definition").hidden && !this.find(".term:is(:hover, :focus)")) this.glossary.hide();
    this.address.update();
    this.#showWaiting();
  }

  #showWaiting() {
    const stopped = this.offline || (this.stage.cancelled && !this.#awaited);
    const waiting = !stopped && (!this.page || Boolean(this.#awaited?.urgent) || this.stage.lacksFrame);
    this.root.dataset.state = waiting || !this.page ? "waiting" : (this.stage.complete && !this.moving) || stopped ? "complete" : "drawn";
    this.status.showBusy(waiting);
  }

  /** @param {Partial<Display>} changes */
  setDisplay(changes) {
    for (const [name, on] of Object.entries(Object.assign(this.display, changes))) this.root.classList.toggle(name, on);
    this.memory.save({display: this.display});
    if (!this.page) return;
    this.update();
  }
}
