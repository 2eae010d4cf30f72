// A game on the table, as the GM sees it.

import { api, repeat, waiting } from "./api.js";
import { BoardView } from "./board.js";
import { openDraft } from "./builder.js";
import { cardList } from "./cards.js";
import { decision } from "./decision.js";
import { gameSettings, outOfTurn, playersLink } from "./dialogs.js";
import { button, capital, fill, h, kept, refill, toast, topBar } from "./dom.js";
import { editPosition, resumeEdit } from "./editing.js";
import { explained } from "./form.js";
import { MissionPanel } from "./mission.js";
import { settingsFields } from "./settings.js";
import { Log, Timeline } from "./story.js";

const [IDLE, BUSY] = [1000, 120]; // ms between looks at the game
const LEARNING = 3000; // and at what the commander has learned

export async function play(signal, id) {
  const table = new Table(`/games/${encodeURIComponent(id)}`, signal);
  table.show(await api(table.path, undefined, { label: "Opening the game" }));
  addEventListener("keydown", (event) => table.press(event), { signal });
  signal.addEventListener("abort", () => table.waitOnCommander(false));
  let looked = 0;
  repeat(BUSY, signal, async () => {
    if (!table.view.thinking && performance.now() - looked < IDLE) return;
    await table.look();
    looked = performance.now();
  });
  table.lookAtLearning();
  repeat(LEARNING, signal, () => table.lookAtLearning());
  resumeEdit(table);
  return [table.bar, table.node];
}

class Table {
  constructor(path, signal) {
    Object.assign(this, { path, signal, asked: 0, bar: h("div") });
    this.board = new BoardView({
      onpick: (key) => this.pick(key),
      onhover: (key) => this.board.point(...this.about(key).filter((_, n, all) => all.length < 8).map((move) => move.overlay)),
      ondrop: (key, to) => this.isLive && this.act("place", { key, to }),
    });
    this.log = new Log((step) => this.go(step));
    this.timeline = new Timeline((step) => this.go(step));
    this.heading = h("p.heading");
    this.mission = new MissionPanel();
    this.learning = h("p.hint.learning", { role: "status" });
    this.offline = h("p.problem.offline", { role: "alert" });
    this.cards = h("section.cards", { "aria-label": "Forces" });
    this.panel = h("section.decision", { "aria-label": "What happens next" });
    this.node = h("main.play", this.panel,
      h("section.stage", { "aria-label": "Board" }, this.offline, this.heading, h("div.scene", this.mission.node, this.board.node), this.timeline.node, this.learning),
      this.cards, this.log.node);
  }

  get isLive() {
    return this.view.step === this.view.steps;
  }

  get think() {
    return kept.get("think") ?? 1;
  }

  set think(seconds) {
    kept.set("think", seconds);
  }

  get(part, options) {
    return api(`${this.path}/${part}`, undefined, { label: "One moment", ...options });
  }

  /** Show the answer to a request, unless a later one has been made. */
  async load(request) {
    const number = ++this.asked;
    const view = await request;
    if (view && number === this.asked && !this.signal.aborted) this.show(view);
  }

  /** Catch up with the commander, another tab or the command line. */
  async look() {
    if (this.changing || !this.isLive) return;
    const { stamp, revision, thinking } = this.view;
    try {
      const number = this.asked;
      const view = await api(`${this.path}?known=${stamp}&whole_log=${Boolean(this.wholeLog)}`);
      fill(this.offline);
      if (!view || number !== this.asked || this.signal.aborted) return;
      if (!thinking && view.revision !== revision) toast("The game was changed somewhere else. This is how it stands now.");
      this.show(view);
    } catch (error) {
      fill(this.offline, `${error.message} Still trying…`);
    }
  }

  /** The graph is drawn again once the commander knows the fight better. `look` tells of a failure. */
  async lookAtLearning() {
    const before = this.learning.textContent;
    const text = await api(`${this.path}/learning`).catch(() => before);
    if (text === before || this.signal.aborted) return;
    this.learning.textContent = text;
    if (before && !this.view.thinking) await this.fetchNotes().catch(() => {});
  }

  async change(part, body = {}) {
    this.changing = true;
    this.node.setAttribute("aria-busy", "true");
    try {
      toast("");
      await this.load(api(`${this.path}/${part}`, { revision: this.view.revision, ...body }, { label: "Working" }));
    } catch (error) {
      if (error.status === 409) await this.load(api(this.path));
      throw error;
    } finally {
      this.changing = false;
      this.node.removeAttribute("aria-busy");
    }
  }

  /** A second click, made before the first has been answered, was meant for the old position. */
  async act(part, body) {
    if (this.changing) return;
    await this.change(part, body).catch((error) => {
      if (error.status === 409) return toast(error.message);
      if (part === "place") error.message = explained(error);
      throw error;
    });
  }

  play(actions) {
    return this.act("moves", { actions });
  }

  stop() {
    return this.load(api(`${this.path}/commander`, undefined, { method: "DELETE" }));
  }

  go(step) {
    const at = step < this.view.steps ? `step=${step}&` : "";
    return this.load(api(`${this.path}?${at}whole_log=${Boolean(this.wholeLog)}`));
  }

  async suggest() {
    if (this.suggesting || !this.view.moves.length) return;
    const { revision } = this.view;
    this.suggesting = true;
    try {
      const options = { label: "Thinking", seconds: 1.1 * this.think };
      const advice = await api(`${this.path}/suggest`, { revision, think: this.think }, options);
      if (advice.revision === this.view.revision && this.isLive) this.advice = advice;
    } finally {
      this.suggesting = false;
      this.drawPanel();
    }
    if (!document.querySelector("dialog")) this.panel.querySelector("[data-id=accept0]")?.focus({ preventScroll: true });
    this.board.point();
  }

  async sequel() {
    const { draft } = await this.get("position?next=survivors");
    await openDraft(draft, { settings: { ...this.view.settings } });
  }

  /** A miss that hands the enemy a choice is answered with advice at once. */
  async call(ruling) {
    const before = this.view.revision;
    const isMiss = Object.values(this.notes?.buttons ?? {}).includes(ruling.text);
    await this.act("calls", ruling);
    const { revision, mover, settings } = this.view;
    if (isMiss && revision !== before && mover === 1 - settings.players) await this.suggest();
  }

  about(key) {
    return this.view.moves.filter((move) => move.keys.includes(key));
  }

  /** A click on a piece plays its one move, or narrows the list to its several. */
  async pick(key) {
    const found = this.about(key);
    const card = key && this.cards.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (card) this.reveal(card);
    if (found.length === 1 && (found[0].leads_in || !card)) {
      await this.play([found[0].action]);
      const then = this.about(key); // a square is reached through its zone
      if (found[0].leads_in && !card && then.length === 1) await this.play([then[0].action]);
    } else if (found.length || this.picked) {
      this.picked = found.length ? key : undefined;
      this.drawPanel();
      this.panel.querySelector(".listing").scrollIntoView({ block: "nearest" });
    }
  }

  press(event) {
    const isTyping = event.target.matches("input:not([type=range]), select, textarea");
    const isDice = event.target.dataset.id === "dice" && /^[a-z]$/i.test(event.key);
    const key = event.key.toLowerCase();
    const command = event.ctrlKey || event.metaKey ? { z: event.shiftKey ? "y" : "u", y: "y" }[key] : key;
    if ((isTyping && !isDice) || event.altKey || document.querySelector("dialog")) return;
    const id = { s: "Suggest", a: "accept0", c: "Play its turn", r: "Roll for me", u: "Undo", y: "Redo", e: "Edit", o: "Out of turn" }[command];
    const target = id ? document.querySelector(`button[data-id="${id}"]`) : /^[1-9]$/.test(command) && this.panel.querySelectorAll(".move")[command - 1];
    if (!target) return;
    event.preventDefault();
    // A key that is held down mustn't play move after move unseen.
    if (!event.repeat || "uy".includes(command)) target.click();
  }

  oddsOf(action) {
    return this.notes?.revision === this.view.revision ? capital(this.notes.odds[action] ?? "") : "";
  }

  waitOnCommander(isThinking) {
    if (isThinking) this.endWait ??= waiting("The commander is playing");
    else this.endWait = void this.endWait?.();
  }

  show(view) {
    const isNew = view.revision !== this.view?.revision || view.step !== this.view.step;
    if (isNew) this.advice = this.picked = this.problem = undefined;
    this.view = view;
    this.waitOnCommander(view.thinking && this.isLive);
    this.drawBar();
    fill(this.heading, view.scene.heading);
    this.mission.show(view.scene, this.isLive && ((tab) => editPosition(this, [tab])));
    this.board.show(view.scene, new Set(view.moves.flatMap((move) => move.keys)));
    this.drawCards();
    this.drawPanel();
    if (isNew) this.panel.scrollTop = 0;
    const everything = () => ((this.wholeLog = true), this.go(view.step));
    this.log.show(view.log, view.log_is_whole ? h("p.hint", view.story) : button(".quiet", "Show everything before this", everything));
    this.node.classList.toggle("reading", view.over || !this.isLive);
    this.node.dataset.revision = view.revision;
    if (this.notes?.revision === view.revision) this.timeline.show(this.notes.graph, view);
    else if (!view.thinking) this.fetchNotes();
  }

  /** These can take longer than the move did, so they follow it, one request at a time. */
  async fetchNotes() {
    if (this.fetching) return;
    this.fetching = true;
    const wanted = this.view.revision;
    const notes = await api(`${this.path}/notes`).finally(() => (this.fetching = false));
    if (this.signal.aborted) return;
    if (notes.revision !== this.view.revision) return wanted === this.view.revision || this.fetchNotes();
    const hasSameButtons = JSON.stringify(notes.buttons) === JSON.stringify(this.notes?.buttons ?? {});
    this.notes = notes;
    this.timeline.show(notes.graph, this.view);
    if (!hasSameButtons && !this.panel.querySelector("input[type=search]")?.value) this.drawPanel();
    for (const move of this.panel.querySelectorAll(".move")) move.querySelector("small").textContent = this.oddsOf(move.dataset.action);
  }

  drawBar() {
    const { scene, settings, can_undo, can_redo, over } = this.view;
    const disabled = !this.isLive;
    const drawn = JSON.stringify([scene.name, settings, can_undo, can_redo, over, disabled]);
    if (drawn === this.drawnBar) return;
    this.drawnBar = drawn;
    const change = (chosen) => this.act("settings", { settings: { ...settings, ...chosen } }).finally(() => {
      this.drawnBar = null; // if it was refused, the menu must go back
      this.drawBar();
    });
    fill(this.bar, topBar(scene.name, scene.title,
      button("", "Undo", () => this.act("undo"), { disabled: !can_undo, title: "Key: U" }),
      button("", "Redo", () => this.act("redo"), { disabled: !can_redo, title: "Key: Y" }),
      settingsFields(["dice"], settings, change)[0].lastChild,
      button("", "Out of turn", () => outOfTurn(this), { disabled: disabled || over, title: "Key: O" }),
      button("", "Edit", () => editPosition(this), { disabled, title: "Key: E" }),
      button("", "Players' view", () => playersLink(this)),
      button("", "Settings", () => gameSettings(this))));
  }

  drawCards() {
    const adjust = (card, place, value) => this.act("adjust", { place, value }).catch((error) => {
      this.problem = { key: card.key, message: explained({ place: error.place.slice(-1), message: error.message }) };
      this.drawCards();
    });
    const tools = this.isLive ? { adjust, edit: (card) => editPosition(this, card.place), problem: this.problem } : {};
    // A card that is kept has its old buttons, and an edit may have moved its place in the file.
    const cards = cardList(this.view.scene.cards, tools);
    cards.forEach((each, n) => (each.dataset.place = this.view.scene.cards[n].place));
    refill(this.cards, cards);
    const acting = this.cards.querySelector(".acts");
    if (acting && acting.dataset.key !== this.acting) requestAnimationFrame(() => this.reveal(acting));
    this.acting = acting?.dataset.key;
  }

  /** Scrolls the cards, but never the page. */
  reveal(card) {
    const [inner, outer] = [card, this.cards].map((each) => each.getBoundingClientRect());
    if (inner.height) this.cards.scrollTop += Math.min(inner.top - outer.top - 8, Math.max(0, inner.bottom - outer.bottom + 8));
  }

  drawPanel() {
    const wasHere = this.panel.contains(document.activeElement) || document.activeElement === document.body;
    fill(this.panel, decision(this));
    this.board.advise(this.advice?.moves.slice(0, 3).map((move) => move.overlay) ?? []);
    // On a touch screen, the dice's field would bring up a keyboard over the pad.
    const field = matchMedia("(pointer: fine)").matches && this.panel.querySelector("[data-id=dice]");
    if (wasHere && (field || !this.panel.contains(document.activeElement))) (field || this.panel.querySelector("h2")).focus({ preventScroll: true });
  }
}
