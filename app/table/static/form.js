// A form for a scenario, made from its game's JSON Schema. It changes `data` in place, and tells
// `onchange` which field is being typed in, if one is, and whether the change only follows from the last.

import { controlFor, summary } from "./controls.js";
import { button, capital, fill, h, words } from "./dom.js";
import { Libraries } from "./library.js";
import { painter } from "./painter.js";
import { Sentences } from "./sentences.js";

const UNSHOWN = new Set(["version", "game", "puzzle", "libraries"]);
const NAMES_OF_OTHERS = new Set(["target", "ship", "quarry", "pursuer", "officer", "order", "waiting", "acted"]);
const MORE = "…"; // in a path, the fold that holds keys which are seldom needed
let serial = 0;

export class Form {
  constructor({ schema, words: stock, rare, sentences, libraries }, data, onchange, inPlay = false) {
    Object.assign(this, { schema, stock, rare, data, onchange, opened: new Set(), tab: "fight" });
    this.node = h("div.form");
    this.libraries = new Libraries(this, libraries);
    this.sentences = new Sentences(this, sentences, inPlay, (error) => explained({ place: error.place ?? [], message: error.message }));
    this.draw();
  }

  /** Carry on with other data, at the same place. */
  replace(data) {
    this.data = data;
    this.painter?.show(data.deck);
    this.sentences.restart();
    this.draw();
  }

  get(path) {
    return path.reduce((value, key) => value?.[key], this.data);
  }

  /** No value takes out an item, or a key so that it has its default. */
  put(path, value) {
    const holder = path.slice(0, -1).reduce((held, key, n) => (held[key] ??= typeof path[n + 1] === "number" ? [] : {}), this.data);
    if (value !== undefined && value !== null) holder[path.at(-1)] = value;
    else if (Array.isArray(holder)) holder.splice(path.at(-1), 1);
    else delete holder[path.at(-1)];
  }

  /** Wait for this before using the data: a change of name may still have to be followed. */
  async settle() {
    await this.libraries.copying;
    return this.sentences.settle();
  }

  set(path, value, isTyping) {
    this.put(path, value);
    this.sentences.outdate();
    this.onchange(isTyping ? JSON.stringify(path) : undefined);
  }

  /** A field's schema, with its references followed and "or null" taken off. */
  plain(field) {
    const kinds = field.anyOf?.filter((each) => each.type !== "null");
    const inner = kinds?.[0] ?? field;
    const { $ref, anyOf, ...own } = { ...field, ...inner };
    return { ...($ref && this.schema.$defs[$ref.split("/").at(-1)]), ...own, ...($ref && { description: field.description }),
      optional: Boolean(anyOf) };
  }

  fieldsOf(schema) {
    return Object.entries(schema.properties).filter(([key, each]) => key !== "use" && !each["x-game"]).map(([key, each], n) => {
      const needed = schema.required?.includes(key);
      return [key, { ...this.plain(each), needed, leads: needed || (!n && each.type === "array") }];
    });
  }

  draw() {
    const { sentences } = this;
    const fields = this.fieldsOf(this.schema).filter(([key]) => !UNSHOWN.has(key) && !sentences.tabOf(key));
    const hasTab = ([key, field]) => key === "deck" || (["object", "array"].includes(field.type) && key !== "reached");
    const rank = ([key, field]) => (field.needed ? 0 : key === "rulings" ? 2 : 1);
    const own = fields.filter(hasTab).sort((a, b) => rank(a) - rank(b));
    const [first, last] = split(own, (each) => rank(each) < 2).map((each) => each.map(([key]) => key));
    this.tabs = ["fight", ...first, ...Object.keys(sentences.tabs), ...last];
    const field = own.find(([key]) => key === this.tab)?.[1];
    const body = this.tab in sentences.tabs ? sentences.sheet(this.tab)
      : !field ? [this.libraries.problems(), this.group(fields.filter((each) => !hasTab(each)), [])]
      : this.tab === "deck" ? this.placed(["deck"], (this.painter ??= painter(this.data.deck, (...change) => this.set(["deck"], ...change))).node)
      : this.placed([this.tab], field.type === "array" ? this.list(field, [this.tab]) : [this.libraryRow(field, [this.tab]), this.group(this.fieldsOf(field), [this.tab])]);
    const scrolled = this.drawnTab === this.tab ? this.node.querySelector(".sheet")?.scrollTop : 0;
    const tab = (key) => button("", words(key), () => this.show([key]), { "aria-pressed": key === this.tab });
    fill(this.node, h("div.tabs", { role: "group", "aria-label": "Part of the scenario" }, this.tabs.map(tab)),
      this.placed([], body, ".sheet"));
    this.node.querySelector(".sheet").scrollTop = scrolled;
    this.drawnTab = this.tab;
  }

  /** For an entry that isn't in a list. */
  libraryRow(field, path) {
    const tools = [this.libraries.menu(field, path), this.get(path) && this.libraries.keeper(field, path)].filter(Boolean);
    return tools.length && h("div.row", tools);
  }

  placed(path, content, kind = "") {
    return h(`div${kind}`, { "data-path": JSON.stringify(path) }, content);
  }

  /** Open the form at a place. Gives the element that is nearest to it. */
  show(path) {
    if (path.length) this.tab = this.tabs.includes(path[0]) ? path[0] : (this.sentences.tabOf(path[0]) ?? "fight");
    path.forEach((key, n) => {
      this.opened.add(JSON.stringify(path.slice(0, n + 1)));
      if (this.rare.includes(key)) this.opened.add(JSON.stringify([...path.slice(0, n), MORE]));
    });
    this.draw();
    const found = this.nearest(path);
    if (path.length > 1) found.scrollIntoView({ block: "nearest" });
    return found;
  }

  nearest(path) {
    const found = this.node.querySelector(`[data-path="${CSS.escape(JSON.stringify(path))}"]`);
    return found ?? this.nearest(path.slice(0, -1));
  }

  /** Put a refusal beside its field, or with none, clear the last. `go` opens the form there. */
  blame(error, go = false) {
    for (const each of this.node.querySelectorAll(".problem.blamed")) each.remove();
    for (const each of this.node.querySelectorAll("[aria-invalid]")) each.removeAttribute("aria-invalid");
    if (!error) return;
    const holder = go ? this.show(error.place) : this.nearest(error.place);
    const isExact = holder.dataset.path === JSON.stringify(error.place);
    const text = explained({ message: error.message, place: isExact ? [] : error.place });
    const subject = isExact && /^(is|must|has|needs|can|holds|isn't)\b/.test(text) ? "This " : "";
    const message = h("p.problem.blamed", { id: "blamed", role: "alert" }, subject ? subject + text : capital(text));
    const control = holder.matches(".field") && holder.querySelector("input, select, textarea");
    if (control) {
      control.setAttribute("aria-invalid", "true");
      control.setAttribute("aria-describedby", "blamed");
      holder.append(message);
    } else (holder.querySelector(":scope > .inside") ?? holder).prepend(message);
    if (go) (holder.matches(".sentence") ? holder : message).scrollIntoView({ block: "nearest" });
    if (go && control) control.focus();
  }

  group(fields, path) {
    const [rare, usual] = split(fields, ([key]) => this.rare.includes(key) && !isRuling(path));
    const given = rare.filter(([key]) => this.get([...path, key]) !== undefined).map(([key]) => words(key).toLowerCase());
    return [this.fields(usual, path), rare.length && this.fold([...path, MORE], "More", given.join(", "), () => this.fields(rare, path))];
  }

  fields(fields, path) {
    const isBlock = ([, field]) => field.properties || (field.type === "array" && !isPair(this.plain(field.items)));
    const drawn = ([key, field]) => this.field(field, [...path, key]);
    const [flags, rest] = split(fields, ([, field]) => field.type === "boolean" && !field.optional && !isRuling(path));
    const [blocks, simple] = split(rest, isBlock);
    const [needed, optional] = split(blocks, ([, field]) => field.leads);
    const [chips, folds] = split(optional, ([, field]) => field.items && this.plain(field.items).enum);
    return [h("div.grid", split(simple, ([key]) => key === "name").flat().map(drawn)), needed.map(drawn),
      flags.length && h("div.chips", flags.map(drawn)), chips.map(drawn), folds.map(drawn)];
  }

  field(field, path) {
    const title = /^(?!at).{1,2}$/.test(path.at(-1)) ? path.at(-1).toUpperCase() : words(path.at(-1));
    if (field.properties) return this.nested(field, path, title);
    const item = field.items && this.plain(field.items);
    if (item?.enum) return this.chips(item.enum, path, title, field.description);
    if (item && !isPair(item)) {
      const listed = this.get(path) ?? [];
      if (field.leads) this.opened.add(JSON.stringify(path));
      const told = listed.map((each) => (item.properties ? summary(each) : each)).join("; ");
      return this.fold(path, title, told || (field.optional && !this.get(path) ? "as usual" : "none"), () => this.list(field, path), field.description);
    }
    const id = `field${++serial}`;
    // A ruling's help is beneath it. Any other key's is a tooltip, which keeps the form short.
    const [help, tip] = isRuling(path) ? [field.description] : [undefined, field.description];
    const control = controlFor(this, field, path, { id, "data-id": JSON.stringify(path), "aria-description": field.description });
    if (tip) control.title = [tip, control.title].filter(Boolean).join("\n");
    if (control.type === "checkbox" && !isRuling(path)) return this.placed(path, h("label.chip", { title: tip }, control, title));
    const kind = control.matches("textarea") ? ".field.wide" : isRuling(path) ? ".field.ruling" : ".field";
    return this.placed(path, [h("label", { for: id, title: tip }, title), control, this.suggestions(field, path, control),
      help && h("small", help)], kind);
  }

  suggestions(field, path, control) {
    const key = path.findLast((each) => typeof each === "string");
    if (field.type !== "string") return null;
    const known = NAMES_OF_OTHERS.has(key) ? namesIn(Object.values(this.data)) : [...(this.stock[key] ?? []), ...this.definedFor(key, path)];
    const options = [...known.map((value) => h("option", { value })), ...this.libraries.offer(path, control, known)];
    if (!options.length) return null;
    control.setAttribute("list", `list${++serial}`);
    return h("datalist", { id: `list${serial}` }, options);
  }

  /** The scenario's own definitions that a key can name. For `like`, those before its own. */
  definedFor(key, path) {
    const lists = key === "like" ? [this.data[path[0]].slice?.(0, path[1])] : (this.libraries.menus.references[key] ?? []).map((each) => this.data[each]);
    return lists.filter(Array.isArray).flat().map((each) => each?.name).filter((each) => each && typeof each === "string");
  }

  chips(options, path, title, tip) {
    const toggle = (option, on) => {
      const others = (this.get(path) ?? []).filter((each) => each !== option);
      this.set(path, on ? [...others, option] : others.length ? others : undefined);
    };
    const chip = (option) => h("label.chip",
      h("input", { type: "checkbox", checked: this.get(path)?.includes(option), onchange: (event) => toggle(option, event.target.checked) }),
      option.replace(/-/g, " "));
    return this.placed(path, h("fieldset", { title: tip }, h("legend", title), h("div.chips", options.map(chip))));
  }

  /** What is inside is drawn only once it is opened. */
  fold(path, title, told, inside, tip) {
    const key = JSON.stringify(path);
    const body = h("div.inside", this.opened.has(key) && inside());
    const ontoggle = ({ target }) => {
      if (!target.open) this.opened.delete(key);
      else if (!body.firstChild) fill(body, inside());
      if (target.open) this.opened.add(key);
    };
    return h("details.fold", { open: this.opened.has(key), ontoggle, "data-path": key },
      h("summary", { "data-id": key, title: tip }, h("strong", title), h("small", told)), body);
  }

  change(path, value, open) {
    this.set(path, value);
    if (open) this.show(open).querySelector("input, select")?.focus();
    else this.draw();
  }

  nested(field, path, title) {
    const value = this.get(path);
    return this.fold(path, title, value ? summary(value) : field.optional ? "none" : "", () =>
      [this.libraryRow(field, path), field.optional && !value
        ? button("", `Add ${title.toLowerCase()}`, () => this.change(path, this.fresh(field, path), path))
        : [this.group(this.fieldsOf(field), path), field.optional && button(".danger", "Remove", () => this.change(path, undefined))]],
    field.description);
  }

  list(field, path) {
    const items = this.get(path) ?? [];
    const item = this.plain(field.items);
    const title = words(path.at(-1));
    const isFull = items.length >= field.maxItems;
    const add = (value) => this.change(path, [...items, value], [...path, items.length]);
    const row = (value, n) => {
      const here = [...path, n];
      const remove = button(".danger", "Remove", () => {
        this.closeUp(path, n);
        this.change(path, items.toSpliced(n, 1));
      });
      if (!item.properties) {
        const control = controlFor(this, item, here, { "aria-label": `${title} ${n + 1}` });
        return this.placed(here, [control, this.suggestions(item, here, control), remove], ".field.row");
      }
      const twin = () => add({ ...structuredClone(value), name: undefined, at: undefined, blip: undefined });
      return this.fold(here, value.name || `${title.replace(/ies$/, "y").replace(/s$/, "")} ${n + 1}`, summary({ ...value, name: undefined }), () => [
        this.group(this.fieldsOf(item), here),
        h("div.row", button("", "Add another like it", twin, { disabled: isFull }), this.libraries.keeper(item, here), remove),
      ]);
    };
    return [
      field.optional && !this.get(path) && h("p.hint", "The usual ones. A list here takes their place."),
      items.map(row),
      h("div.row",
        button("", "+ Add", () => add(this.fresh(item, path)), { disabled: isFull, "aria-label": `Add to ${title}`, "data-id": `add${path}` }),
        this.libraries.menu(item, [...path, items.length], isFull),
        field.optional && this.get(path) && button(".quiet", "Back to the usual", () => this.change(path, undefined))),
    ];
  }

  /** With an item gone from a list, each fold after it stays with its own item. */
  closeUp(path, gone) {
    this.opened = new Set([...this.opened].flatMap((key) => {
      const place = JSON.parse(key);
      const n = path.every((each, depth) => each === place[depth]) ? place[path.length] : undefined;
      return n === gone ? [] : n > gone ? JSON.stringify(place.with(path.length, n - 1)) : key;
    }));
  }

  /** Likewise, with items put at the head of a top-level list. */
  makeRoom(list, count) {
    const moved = (place) => (place[0] === list && place.length > 1 ? place.with(1, place[1] + count) : place);
    this.opened = new Set([...this.opened].map((key) => JSON.stringify(moved(JSON.parse(key)))));
  }

  /** The least that a new entry needs. */
  fresh(field, path) {
    if (field.properties) {
      const needed = this.fieldsOf(field).filter(([, each]) => each.needed);
      return Object.fromEntries(needed.map(([key, each]) => [key, this.fresh(each, [key])]));
    }
    if (field.type === "array") return isPair(this.plain(field.items)) ? [0, 0] : [this.fresh(this.plain(field.items), path)];
    return field.enum?.[0] ?? this.stock[path.at(-1)]?.[0] ?? (field.type === "string" ? "" : Math.max(0, field.minimum ?? 0));
  }
}

const isRuling = (path) => path[0] === "rulings";
const isPair = (item) => item.type === "number";
const split = (items, test) => [items.filter(test), items.filter((each) => !test(each))];

function namesIn(value) {
  if (!value || typeof value !== "object") return [];
  return [value.name, ...Object.values(value).flatMap(namesIn)].filter((each) => each && typeof each === "string");
}

export const placeName = (place) => place.map((each) => (typeof each === "number" ? each + 1 : words(each))).join(" › ");

/** A refusal with the place that it concerns, for where its field isn't in sight. */
export const explained = ({ place, message }) => (place.length ? `${placeName(place)}: ${message}` : message);
