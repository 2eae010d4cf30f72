// Adding ships, units, officers and fleets to a campaign's roster.

import { api } from "./api.js";
import { button, capital, dialog, filePicker, fill, h, labelled, select, spaced } from "./dom.js";
import { IMPORTABLE } from "./importing.js";

const OFFICER = "officer";
const SEARCHABLE = 20; // names, beyond which they can be searched
const KINDS = { library: "Your libraries", scenario: "Your scenarios", game: "Saved games", campaign: "Other campaigns", shipped: "Shipped scenarios" };

export const isInPlay = ({ status }) => ["ready", "fled"].includes(status);

/** A menu of sources by kind, after the `first` options. */
export function sourceMenu(first, sources, text, value, onchange) {
  const node = select(first, "", onchange, { "data-id": "source" });
  for (const [kind, label] of Object.entries(KINDS)) {
    const own = sources.filter((each) => each.id.startsWith(`${kind}:`));
    if (own.length) node.append(h("optgroup", { label }, own.map((each) => h("option", { value: each.id }, text(each)))));
  }
  node.value = value;
  return node;
}

export async function recruit(page, side, source) {
  const sources = (await api("/campaign-sources", undefined, { label: "One moment" })).filter((each) => each.id !== `campaign:${page.view.id}`);
  if (page.signal.aborted || document.querySelector("dialog[open]")) return;
  const { heading, members } = page.view.rosters.find((each) => each.side === side);
  const ships = members.filter((each) => each.kind === "ship" && each.is_free && isInPlay(each));
  const [choices, problem] = [h("div.stack"), h("p.problem", { role: "alert" })];
  const name = h("input", { maxlength: 60, autocomplete: "off", oninput: () => update() });
  const count = h("input", { type: "number", value: 10, min: 1, required: "" });
  const isOnlyShip = side === "players" && ships.length === 1;
  const aboard = select([["", "No ship"], ...ships.map((each) => [each.name, each.label])], "", () => {});
  const [nameField, countField, aboardField] = [labelled("Name", name), labelled("Models", count), labelled("An officer or a unit goes aboard", aboard)];
  const submit = h("button.primary", "Add");
  let ticks = [], made; // those who are ready-made, and the class that is chosen instead

  const wanted = () => {
    if (source === OFFICER) return { names: [name.value.trim()].filter(Boolean), are_officers: true };
    const names = made ? [made.is_counted ? `${count.value} ${made.name}` : made.name] : ticks.filter((each) => each.checked).map((each) => each.value);
    return { source, names, game: made?.game ?? "", name: names.length === 1 ? name.value : "" };
  };
  const update = () => {
    const { names } = wanted();
    submit.disabled = !names.length;
    nameField.hidden = source !== OFFICER && names.length !== 1;
    name.placeholder = source === OFFICER ? "Such as Navigator" : capital(made?.name ?? names[0] ?? "");
    count.disabled = countField.hidden = !made?.is_counted;
    aboardField.hidden = !ships.length || isOnlyShip || (made ? !made.is_counted : !names.length && source !== OFFICER);
    fill(problem);
  };
  const choose = async (id) => {
    [source, ticks, made] = [id, [], undefined];
    fill(choices);
    update();
    if (id === OFFICER) return;
    const found = await api(`/campaign-sources/recruits?${new URLSearchParams({ source: id })}`, undefined, { label: "Reading" }).catch((error) => error);
    if (source !== id) return;
    if (found instanceof Error) return fill(problem, found.message);
    const classes = found.classes.flatMap((each) => each.names.map((own) => ({ ...each, name: own })));
    const menu = select([["", "Choose a class"]], "", (number) => {
      made = classes[number];
      for (const each of ticks) each.checked = false;
      update();
    });
    menu.append(...found.classes.map(({ game, title }) => h("optgroup", { label: title },
      classes.flatMap((each, n) => (each.game === game ? h("option", { value: n }, capital(each.name)) : [])))));
    const ticked = () => {
      [made, menu.value] = [undefined, ""];
      update();
    };
    const ready = Object.entries(found.ready);
    ticks = ready.map(([value]) => h("input", { type: "checkbox", value, checked: ready.length === 1, onchange: ticked }));
    const chips = ready.map(([text, what], n) => h("label.chip", ticks[n], text, what && h("small", what)));
    const search = ({ target }) => chips.forEach((each) => (each.hidden = !each.textContent.toLowerCase().includes(target.value.toLowerCase())));
    const all = () => ticked(ticks.forEach((each, n) => (each.checked ||= !chips[n].hidden)));
    fill(choices,
      ready.length && h("fieldset.stack", h("legend", "Who joins"),
        ready.length > SEARCHABLE && h("input", { type: "search", placeholder: "Find a name", "aria-label": "Find a name", oninput: search }),
        h("div.chips.ready", chips, ready.length > 2 && button(".quiet.small", "Tick them all", all))),
      classes.length && labelled(ready.length ? "Or a new one of a class" : "Class", menu),
      !ready.length && !classes.length && h("p.hint", "There is no one to add from there."));
    update();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    page.actIn(box, problem, "add", { ...wanted(), side, aboard: aboardField.hidden ? "" : aboard.value });
  };
  source ??= "";
  const titled = (each) => [spaced(each.name), page.games.find((game) => game.name === each.game)?.title].filter(Boolean).join(" · ");
  const from = sourceMenu([["", "The stock classes"], [OFFICER, "A new officer"]], sources, titled, source, choose);
  const box = dialog(".medium", `Add to ${heading.toLowerCase()}`, h("form.body", { onsubmit },
    h("div.row.source", labelled("From", from), filePicker("Import a file", IMPORTABLE, (...files) => page.import(files, side), { multiple: "" })),
    choices, h("div.grid.wide", nameField, countField, aboardField), problem, submit));
  await choose(source);
}
