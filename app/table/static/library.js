// The GM's libraries in a form: their names in its lists, their pieces in its menus, and keeping one.

import { api } from "./api.js";
import { button, dialog, fill, h, kept, labelled, select, toast } from "./dom.js";

export class Libraries {
  constructor(form, menus) {
    Object.assign(this, { form, menus });
  }

  /** The definitions that a text field can name, by their labels. */
  definitions(path) {
    const key = path.findLast((each) => typeof each === "string");
    const lists = key === "like" ? [path[0]] : (this.menus.references[key] ?? []);
    return new Map(this.menus.libraries.flatMap(({ id, name: from, definitions }) => lists.flatMap((list) =>
      Object.entries(definitions[list] ?? {}).map(([label, name]) => [label, { library: id, key: list, name, from }]))));
  }

  /** Options for a field whose `known` names are the stock ones and the scenario's own. Choosing one copies it in. */
  offer(path, control, known) {
    const offered = [...this.definitions(path)].filter(([label]) => !known.some((each) => isSame(each, label)));
    if (!offered.length) return [];
    let asked;
    const take = () => {
      const typed = control.value;
      const { from, ...wanted } = offered.find(([label]) => isSame(label, typed))?.[1] ?? {};
      if (from && asked !== (asked = typed)) this.track(this.copy(wanted, path, () => this.form.get(path) === typed));
    };
    // Not at each key, since one name may be the start of another.
    control.addEventListener("input", (event) => (event.inputType ?? "insertReplacementText") === "insertReplacementText" && take());
    control.addEventListener("change", take);
    return offered.map(([value, { from }]) => h("option", { value, label: from }));
  }

  /** The form's data isn't whole until this is done. */
  track(work) {
    this.copying = Promise.all([this.copying, work.catch((error) => toast(error.message))]);
  }

  async copy(wanted, path, isStillWanted, opens) {
    await this.copying; // so that it is known what the last one brought
    const { form } = this;
    const { data } = form;
    const { value, definitions } = await api("/libraries/copy", { scenario: data, place: path, ...wanted });
    if (data !== form.data || !isStillWanted()) return;
    const typed = form.get(path);
    form.put(path, value);
    for (const [key, copies] of Object.entries(definitions)) {
      data[key] = [...copies, ...(data[key] ?? [])];
      form.makeRoom(key, copies.length);
    }
    const place = definitions[path[0]] ? path.with(1, path[1] + definitions[path[0]].length) : path;
    form.set(place, value);
    if (opens) form.show(place);
    else if (value !== typed || place !== path) form.draw(); // not needlessly, since a click may be under way
  }

  /** A menu of the pieces that fit a list's next item, or an entry that is there already. */
  menu(schema, path, isFull) {
    const [key, noun] = this.menus.slots[schema.title] ?? [];
    const libraries = this.menus.libraries.filter((each) => each.pieces[key]?.length);
    if (!libraries.length) return null;
    const isAdded = typeof path.at(-1) === "number";
    const text = isAdded ? "+ Add from a library" : `Take this ${noun} from a library`;
    const node = select([["", text]], "", (chosen) => {
      node.value = "";
      const isInPlace = () => !isAdded || (this.form.get(path.slice(0, -1))?.length ?? 0) === path.at(-1);
      if (chosen) this.track(this.copy({ key, ...JSON.parse(chosen) }, path, isInPlace, true));
    }, { "aria-label": text.replace("+ ", ""), disabled: isFull || undefined });
    node.append(...libraries.map(({ id, name: label, pieces }) =>
      h("optgroup", { label }, pieces[key].map((name) => h("option", { value: JSON.stringify({ library: id, name }) }, name)))));
    return node;
  }

  keeper(schema, path) {
    const noun = this.menus.slots[schema.title]?.[1];
    return noun && button("", `Keep this ${noun} in my library`, () => this.keep(path, noun));
  }

  problems() {
    return this.menus.problems.map((each) => h("p.doubt", `A library can't be read. ${each}`));
  }

  keep(path, noun) {
    const { libraries } = this.menus;
    let library = (libraries.find((each) => each.id === kept.get("library")) ?? libraries.at(-1))?.id;
    const name = h("input", { value: this.form.get(path)?.name ?? "", maxlength: 60, autocomplete: "off", oninput: () => fill(trouble) });
    const trouble = h("div.row", { role: "alert" });
    const send = async (replace) => {
      await this.form.settle();
      try {
        this.menus = await api("/libraries/keep", { scenario: this.form.data, place: path, library, name: name.value, replace }, { label: "Saving" });
      } catch (error) {
        const text = error.place?.length ? "The scenario has a mistake. Correct that first." : error.message;
        return fill(trouble, h("p.problem", text), error.status === 409 && button(".danger", "Replace it", () => send(true)));
      }
      kept.set("library", library);
      box.close();
      this.form.draw();
      toast(`${name.value} is now in ${libraries.find((each) => each.id === library).name}.`);
    };
    const onsubmit = (event) => {
      event.preventDefault();
      send(false);
    };
    const choose = (id) => {
      library = id;
      fill(trouble);
    };
    const box = dialog("", `Keep this ${noun}`, h("form.body", { onsubmit },
      labelled("Name", name), labelled("Library", select(libraries.map((each) => [each.id, each.name]), library, choose)),
      h("p.hint", "It is kept as it would start a new fight, with no damage or position."), trouble, h("button.primary", "Keep it")));
    name.focus();
  }
}

const isSame = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();
