// Changing one member of a campaign: its name, place and status, repairs, weapons and stats.

import { api } from "./api.js";
import { button, capital, dialog, fill, h, labelled, select } from "./dom.js";
import { Form } from "./form.js";

/** `reasons` say why there can be none in the field, or in port. */
export const repairButtons = (reasons, kind, repair) => ["Field repairs", "Put into port"].map((text, n) =>
  button(kind, text, () => repair(n === 1), { disabled: Boolean(reasons[n]), "data-id": null,
    title: reasons[n] || (n ? "Mends everything, and replaces casualties." : "A quarter of the Hull and some other damage, once between fights.") }));

/** The scenario's form, for one piece. Its data has the definitions too, so that a library's can be copied in. */
class PieceForm extends Form {
  constructor(kit, schema, game, definitions, piece, onchange) {
    super({ ...kit, schema, sentences: {}, libraries: { ...kit.libraries, slots: {} } }, structuredClone({ game, ...definitions, piece }), onchange);
  }

  draw() {
    this.tabs = [];
    fill(this.node, this.placed([], this.group(this.fieldsOf(this.schema), ["piece"]), ".stack"));
  }

  async whole() {
    await this.settle();
    const { game, piece, ...definitions } = this.data;
    return { game, piece, definitions };
  }
}

/** Numbers are held as they are typed, which is no change. */
const spelt = (value) => JSON.stringify(value, (_, each) => (typeof each === "number" ? String(each) : each));

export async function changeMember(page, member) {
  const { name } = member;
  const about = await api(`${page.path}/member?${new URLSearchParams({ name })}`, undefined, { label: "One moment" });
  if (page.signal.aborted || document.querySelector("dialog[open]")) return;
  const [problem, tabs, body] = [h("p.problem", { role: "alert" }), h("div.tabs", { role: "group" }), h("div.body")];
  const act = (part, more) => page.actIn(box, problem, part, { name, ...more });
  const form = (kind, send, ...children) => h(`form${kind}`, { onsubmit: (event) => (event.preventDefault(), send()) }, children);
  /** A control, and a button that waits for it to be changed. */
  const line = (title, control, text, send) => {
    const [before, go] = [control.value, h("button", { disabled: true }, text)];
    control.addEventListener("input", () => (go.disabled = !control.value.trim() || control.value === before));
    return form(".row.source", () => send(control.value), labelled(title, control), go);
  };
  const general = () => [
    line("Name", h("input", { value: member.label, maxlength: 60, autocomplete: "off" }), "Rename", (to) => act("rename", { to })),
    line("Move", select([["", "Choose where"], ...Object.entries(about.transfers)], "", () => {}), "Transfer", (to) => act("transfer", { to })),
    line("Status", select(about.statuses.map((each) => [each, capital(each)]), member.status, () => {}), "Set it", (status) => act("status", { status })),
    h("div.row", member.kind !== "officer" && repairButtons(about.no_repairs, "", (in_port) => page.actIn(box, problem, "repair", { names: [name], in_port })),
      member.status !== "retired" && button(".danger", "Retire", () => act("retire")))];

  const stats = (kit, game, sheet) => {
    const apply = h("button.primary", { disabled: true }, "Apply");
    const changes = (piece) => Object.keys(sheet.schema.properties).filter((key) => spelt(piece[key]) !== spelt(sheet.piece[key])).map((key) => [key, piece[key] ?? null]);
    const fields = new PieceForm(kit, sheet.schema, game, sheet.definitions, sheet.piece, () => (apply.disabled = !changes(fields.data.piece).length));
    return form(".stack", async () => {
      const { piece, ...rest } = await fields.whole();
      await act("set", { ...rest, changes: Object.fromEntries(changes(piece)) });
    }, fields.node, apply);
  };
  const refit = (kit, game, sheet) => {
    const fit = h("button.primary", { disabled: true }, "Fit it");
    const fields = new PieceForm(kit, sheet.weapon_schema, game, sheet.definitions, {}, () => (fit.disabled = !fields.data.piece.kind));
    const mounts = Object.fromEntries(fields.fieldsOf(sheet.weapon_schema)).mount?.enum;
    fields.replace({ ...fields.data, piece: { mount: mounts?.[0] } });
    const old = select([["", "None: keep them all"], ...sheet.weapons.map((each) => [each, capital(each)])], "", () => {});
    return form(".stack", async () => {
      const { piece: weapon, ...rest } = await fields.whole();
      await act("fit", { ...rest, weapon, instead_of: old.value });
    }, fields.node, labelled("In place of", old), fit);
  };
  let game = Object.keys(about.sheets)[0];
  const inGame = (draw, has) => async () => {
    const games = Object.entries(about.sheets).filter(([, sheet]) => has(sheet)).map(([each, sheet]) => [each, sheet.title]);
    const chosen = (games.find(([each]) => each === game) ?? games[0])[0];
    const kit = await api(`/forms/${chosen}`, undefined, { label: "One moment" });
    return [games.length > 1 && labelled("Game", select(games, chosen, (now) => show(shown, (game = now)), { "data-id": "game" })), draw(kit, chosen, about.sheets[chosen])];
  };
  const canFit = (sheet) => sheet.weapon_schema;
  const parts = { "Name and place": general, "Stats and damage": inGame(stats, Boolean) };
  if (Object.values(about.sheets).some(canFit)) parts["Fit a weapon"] = inGame(refit, canFit);
  let shown, latest;
  const show = async (part) => {
    shown = part;
    fill(tabs, Object.keys(parts).map((each) => button("", each, () => show(each), { "aria-pressed": each === part })));
    const asked = (latest = parts[part]());
    const content = await asked;
    if (asked === latest) fill(body, content, fill(problem));
  };
  const box = dialog(".medium.member", member.label, tabs, body);
  await show("Name and place");
}
