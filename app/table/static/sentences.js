// A mission and house rules, as sentences to fill in. The server writes them, and each choice comes
// with the changes that it makes to the form's data.

import { api } from "./api.js";
import { button, fill, h, select, words } from "./dom.js";

const [TYPING, RETRY] = [200, 2000]; // ms of quiet before they are written again, and before another try

export class Sentences {
  /** `tabs` gives the keys on each tab, if the game has any. `explain` words a mistake that is elsewhere in the form. */
  constructor(form, tabs, inPlay, explain) {
    Object.assign(this, { form, tabs, inPlay, explain, serial: 0, keys: Object.values(tabs).flat() });
    this.trouble = h("div.stack");
    this.topics = Object.fromEntries(this.keys.map((key) => [key, new Topic(this, key)]));
    this.sheets = Object.fromEntries(Object.entries(tabs).map(([tab, keys]) => [tab, h("div.topics", keys.map((key) => this.topics[key].node))]));
    this.restart();
  }

  tabOf(key) {
    return Object.keys(this.tabs).find((tab) => this.tabs[tab].includes(key));
  }

  sheet(tab) {
    if (this.written !== this.serial) this.writeIn(0);
    this.sheets[tab].querySelector(".blamed")?.remove();
    return [this.trouble, this.sheets[tab]];
  }

  /** The form has other data, whose names are already as they should be. */
  restart() {
    this.remember();
    this.outdate();
  }

  remember() {
    this.before = structuredClone(this.form.data);
    this.entries = entriesIn(this.form.data, []);
  }

  /** Unless a blank was only typed in, the choices on show no longer fit, so they wait. */
  outdate(isTyping) {
    this.serial++;
    for (const sheet of Object.values(this.sheets)) sheet.querySelector(".blamed")?.remove();
    if (!isTyping) this.wait(true);
    this.writeIn(TYPING);
  }

  wait(isWaiting) {
    this.isWaiting = isWaiting;
    for (const sheet of Object.values(this.sheets)) sheet.setAttribute("aria-busy", isWaiting);
  }

  writeIn(pause) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), pause);
  }

  /** Once this is done, the sentences have followed any change of names. It never fails. */
  settle() {
    const isWanted = () => this.form.tab in this.tabs || this.keys.some((key) => this.form.data[key]?.length);
    return (this.writing = Promise.resolve(this.writing).then(async () => {
      try {
        while (this.written !== this.serial && isWanted()) await this.write();
      } catch (error) {
        this.refused(error);
      }
    }));
  }

  async write() {
    const { serial, form } = this;
    const present = new Set(entriesIn(form.data, []).map(([entry]) => entry));
    const removed = this.entries.filter(([entry, , holder]) => !present.has(entry) && (!holder || present.has(holder))).map(([, place]) => place);
    const asked = { scenario: form.data, before: this.before, removed, in_play: this.inPlay };
    const { renamed, has_followed, topics } = await api("/scenarios/sentences", asked);
    if (serial !== this.serial) return;
    for (const change of renamed) form.put(...change);
    if (has_followed) this.remember();
    this.written = serial;
    this.wait(false);
    fill(this.trouble);
    for (const key of this.keys) this.topics[key].show(topics.find((each) => each.key === key));
    if (renamed.length) form.onchange(undefined, true);
    this.afterwards?.();
    this.afterwards = undefined;
  }

  refused(error) {
    const text = `The sentences can't be changed yet. ${this.explain(error)}`;
    fill(this.trouble, error.place?.length ? button(".problem", text, () => this.form.blame(error, true)) : h("p.problem", { role: "alert" }, text));
    if (error.status === 0 && this.form.node.isConnected) this.writeIn(RETRY);
  }

  /** `afterwards` is called once the result is on show. */
  choose(changes, afterwards) {
    if (this.isWaiting) return;
    for (const [place, value] of changes) this.form.put(place, structuredClone(value));
    this.afterwards = afterwards;
    this.outdate();
    this.writeIn(0);
    this.form.onchange();
  }

  type(place, text) {
    if (this.isWaiting) return;
    this.form.put(place, text);
    this.outdate(true);
    this.form.onchange(JSON.stringify(place));
  }
}

/** Each item of any list, with its place and the item that holds it. The form changes them in place, so one that is gone has been removed. */
function entriesIn(value, place, holder) {
  if (!value || typeof value !== "object") return [];
  if (Array.isArray(value)) return value.flatMap((each, n) => (each?.constructor === Object ? [[each, [...place, n], holder], ...entriesIn(each, [...place, n], each)] : []));
  return Object.entries(value).flatMap(([key, each]) => entriesIn(each, [...place, key], holder));
}

/** Make a node's children those of `items`. One that is as it was stays, so typing and open menus carry on. */
function renew(node, items, identity, make, update = () => {}) {
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.id;
  while (node.children.length > items.length) node.lastChild.remove();
  items.forEach((item, n) => {
    const [old, id] = [node.children[n], JSON.stringify(identity(item, n))];
    const child = old?.identity === id ? old : Object.assign(make(item, n), { identity: id });
    if (!old) node.append(child);
    else if (old !== child) old.replaceWith(child);
    update(child, item, n);
  });
  if (focused && !node.contains(document.activeElement)) node.querySelector(`[data-id="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

class Topic {
  constructor(sentences, key) {
    Object.assign(this, { sentences, key, hint: h("p.hint"), list: h("ol.stack"), doubts: h("div.stack"), tools: h("div.row") });
    this.node = h("section.topic", { "aria-label": words(key), hidden: true }, h("h3", words(key)), this.hint,
      h("div.stack", { "data-path": JSON.stringify([key]) }, this.list), this.doubts, this.tools);
  }

  show(topic) {
    this.node.hidden = !topic;
    if (!topic) return;
    fill(this.hint, topic.hint);
    fill(this.doubts, topic.doubts.map((each) => h("p.doubt", each)));
    renew(this.list, topic.sentences, ({ name, removal }) => [name, removal], (each, n) => this.frame(each, n, topic.is_ordered), (node, each) => this.update(node, each));
    const tools = [topic.adding, ...(topic.sets.length ? [topic.sets] : [])];
    renew(this.tools, tools, (each) => each, (each) => (each === topic.sets ? this.sets(each) : this.adder(each)), (node) => node.matches("select") && (node.value = ""));
  }

  add(changes) {
    this.sentences.choose(changes, () => {
      this.list.lastChild?.querySelector("select, input")?.focus({ preventScroll: true });
      this.tools.scrollIntoView({ block: "nearest" });
    });
  }

  adder({ text, changes }) {
    return button("", `+ ${text}`, () => this.add(changes), { "aria-label": text, disabled: !changes.length });
  }

  sets(options) {
    const node = select([["", "+ Add a set of rules"], ...options.map((each, n) => [n, each.text])], "", (n) => n && this.add(options[n].changes),
      { "aria-label": "Add a set of rules", "data-id": "sets" });
    options.forEach((each, n) => (node.options[n + 1].disabled = !each.changes.length));
    return node;
  }

  frame({ name, removal }, n, isOrdered) {
    const { sentences, key } = this;
    const raise = () => {
      const entries = sentences.form.data[key];
      sentences.choose([[[key, n - 1], entries[n]], [[key, n], entries[n - 1]]]);
    };
    const remove = () => sentences.choose(removal, () => this.tools.firstChild.focus({ preventScroll: true }));
    return h("li.sentence", { "aria-label": words(name), "data-path": JSON.stringify([key, n]) },
      h("div.blanks"), h("p.reading"), h("p.problem.mistake", { role: "alert", id: `mistake-${key}-${n}` }),
      h("div.row", isOrdered && n > 0 && button(".quiet.small", "↑", raise, { "aria-label": `Move up ${name}`, title: "Move up" }),
        button(".danger.small", "Remove", remove, { "aria-label": `Remove ${name}` })));
  }

  update(node, sentence) {
    const [reading, mistake] = [".reading", ".mistake"].map((each) => node.querySelector(each));
    reading.textContent = sentence.reading;
    if (mistake.textContent !== sentence.mistake) mistake.textContent = sentence.mistake;
    this.parts(node.querySelector(".blanks"), sentence.parts, sentence, mistake.id);
  }

  parts(holder, parts, sentence, mistake) {
    const identity = (part) => (typeof part === "string" ? part : { ...part, value: part.kind === "menu" && part.value, parts: null });
    renew(holder, parts, identity, (part) => this.part(part, sentence.name), (node, part) => {
      if (typeof part === "string") return;
      if (part.kind === "clause") return this.parts(node.firstChild, part.parts, sentence, mistake);
      const value = part.kind !== "menu" ? part.value : part.value === null ? "" : String(part.options.findIndex((each) => each.text === part.value));
      if (node.value !== value) node.value = value;
      const isBlamed = part.place.length > 0 && String(part.place) === String(sentence.blamed);
      node.classList.toggle("mistaken", isBlamed);
      if (isBlamed) node.setAttribute("aria-describedby", mistake);
      else node.removeAttribute("aria-describedby");
    });
  }

  part(part, name) {
    if (typeof part === "string") return h(/^[,.:]/.test(part) ? "span.tight" : "span", part);
    const { kind, label, place, value, options, usual } = part;
    const [{ sentences }, about] = [this, { "aria-label": label, "data-id": `${name} ${label}` }];
    if (kind === "clause") {
      const [{ text, changes }] = options;
      return h("span.clause", h("span.within"), button(".quiet.step", "✕", () => sentences.choose(changes), { "aria-label": text, title: text }));
    }
    if (kind === "menu") {
      const listed = [...(value === null ? [["", `+ ${usual}`]] : []), ...options.map((each, n) => [n, each.text])];
      const more = value === null ? { class: "adds", title: label } : {};
      return select(listed, "", (n) => n && sentences.choose(options[n].changes), { ...about, ...more });
    }
    // Numbers are sent as typed, so that the scenario's own checks say what is wrong with them.
    const oninput = ({ target }) => sentences.type(place, target.value || (usual ? undefined : ""));
    return h(`input.${kind}`, { ...about, placeholder: usual, autocomplete: "off", inputmode: kind === "number" ? "decimal" : "text", oninput });
  }
}
