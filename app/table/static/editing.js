// Correcting the position during a game. What is typed is kept in the browser until it is applied or discarded.

import { api } from "./api.js";
import { button, dialog, fill, h, kept, toast } from "./dom.js";
import { Form, placeName } from "./form.js";
import { History } from "./history.js";

const keyOf = (table) => `edit:${table.view.id}`;

/** Open the dialog again if a reload closed it on typed work. */
export const resumeEdit = (table) => kept.get(keyOf(table))?.isOpen && editPosition(table);

export async function editPosition(table, place = []) {
  const [kit, position] = await Promise.all([api(`/forms/${table.view.game}`), table.get("position")]);
  const left = kept.get(keyOf(table));
  // It is applied with the revision of its base, so that it can't undo another tab's move.
  const edit = left ?? { revision: position.revision, base: position.draft.data, data: structuredClone(position.draft.data) };
  const [notice, steps] = [h("p.doubt", { role: "alert", hidden: true }), h("div.row")];
  let history, isDone = false, isKept = Boolean(left);

  const isChanged = () => !isDone && JSON.stringify(edit.data) !== JSON.stringify(edit.base);
  const keep = (isOpen) => {
    if (isChanged()) kept.set(keyOf(table), { ...edit, isOpen, tab: form.tab });
    else if (isKept) kept.remove(keyOf(table));
    isKept = isChanged();
  };
  const say = (text) => Object.assign(notice, { textContent: text, hidden: false });
  const changed = (...how) => {
    history.record(edit.data, ...how);
    fill(steps, history.buttons(adopt));
    keep(true);
  };
  const adopt = (data) => {
    form.replace((edit.data = data));
    changed();
  };
  const catchUp = async ({ revision, draft }) => {
    const typed = JSON.stringify(edit.data);
    const { data, clashes } = await api("/scenarios/merge", { base: edit.base, changed: edit.data, current: draft.data });
    if (typed !== JSON.stringify(edit.data)) return catchUp({ revision, draft });
    Object.assign(edit, { revision, base: draft.data });
    history = new History(draft.data);
    adopt(data);
    const both = clashes.length ? ` They replace what has since been done to ${[...new Set(clashes.map(placeName))].join(", ")}.` : "";
    say(`The game has moved on elsewhere. This is the new position, with your changes.${both} Check it, then Apply.`);
  };
  const finish = () => {
    isDone = true;
    keep(false);
    box.close();
  };
  const apply = async (event) => {
    event.preventDefault();
    await form.settle();
    if (table.changing || isDone) return;
    table.change("edit", { revision: edit.revision, scenario: edit.data }).then(finish, async (error) => {
      if (error.status === 409) await catchUp(await table.get("position"));
      else form.blame(error, true);
    });
  };

  const form = new Form(kit, edit.data, changed, true);
  history = new History(edit.base);
  if (edit.revision !== position.revision) await catchUp(position);
  else if (left) say("These are the changes that you hadn't applied.");
  if (table.signal.aborted || document.querySelector("dialog.large")) return;
  changed();
  const box = dialog(".large", "Correct the position",
    h("form", { onsubmit: apply, novalidate: "" }, notice, form.node,
      h("footer", steps, h("p.hint", "Nothing changes in the game until you apply it."), button("", "Discard", finish), h("button.primary", "Apply"))));
  box.addEventListener("close", () => {
    keep(false);
    if (isChanged()) toast("Your changes aren't applied. Edit brings them back.");
  });
  form.show(!place.length && left ? [left.tab] : place).querySelector(".sheet :is(input, select, summary)")?.focus();
}
