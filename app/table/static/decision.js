// The panel that asks for whatever is next: a move, dice, or what to do once it is over.

import { button, capital, h, kept, meter, percent, sentence, sideMark } from "./dom.js";
import { handoverButtons, linkPanel } from "./links.js";
import { settingsFields } from "./settings.js";

const SEARCHABLE = 12; // moves, beyond which the list can be searched
const MAX_KEYS = 21; // in a pad of faces or results

export function decision(table) {
  const { view } = table;
  if (view.step < view.steps) return replaying(table);
  return view.over ? next(table) : [next(table), linkPanel(table)];
}

function next(table) {
  const { view } = table;
  const handover = handoverButtons(table);
  const warning = view.warning && h("p.doubt", view.warning);
  if (view.over) {
    // The game or the campaign outside carries the damage on by itself.
    const sequel = !view.parent?.id && button(".primary", "Carry the damage into a new fight", () => table.sequel());
    return [warning, title(sentence(view.standing)), view.scene.outcome && h("p.outcome", view.scene.outcome),
      h("div.stack", linkPanel(table), sequel, handover, button("", "Watch the replay", () => table.go(0)))];
  }
  if (view.thinking) return [title("The commander is playing…", view.mover, view), button("", "Stop", () => table.stop())];
  if (view.roll) return [warning, handover && h("div.stack", handover), dice(table, view.roll), h("div.stack", quickCalls(table))];
  if (view.mover === null) return [warning, title(view.standing), button(".primary", "Go on", () => table.act("dice"))];
  return [warning, title(view.question, view.mover, view), helpers(table), table.advice && advice(table), moves(table)];
}

function title(text, side = null, view = null) {
  return h("header", side !== null && h("p.mover", sideMark(side), `${capital(view.scene.sides[side])} to move`),
    h("h2", { tabindex: -1, "data-id": "question" }, text));
}

function replaying(table) {
  const { view } = table;
  return [
    h("header", h("p.mover", `Replay: step ${view.step} of ${view.steps}`), h("h2", { tabindex: -1 }, view.question || sentence(view.standing))),
    h("div.stack", button(".primary", "Back to the game", () => table.go(view.steps)),
      button("", "Play on from here", () => table.act("undo", { step: view.step }))),
    h("p.hint", "Playing on from here undoes what followed. Redo brings it back."),
  ];
}

const quickCalls = (table) =>
  Object.entries(table.notes?.buttons ?? {}).map(([name, text]) => button(".call", name, () => table.call({ text }), { title: text }));

function helpers(table) {
  const { settings, mover } = table.view;
  const change = (chosen) => table.act("settings", { settings: { ...settings, ...chosen } });
  return [
    h("div.row.even",
      button(".primary", "Suggest", () => table.suggest(), { title: "Key: S", disabled: table.suggesting }),
      button("", "Play its turn", () => table.act("commander"), { title: "The commander plays this side's whole turn. Key: C" }), quickCalls(table)),
    mover !== settings.players && h("div.row.even.traits", settingsFields(["difficulty", "temperament"], settings, change)),
  ];
}

const pointing = (table, overlay) => {
  const [on, off] = [() => table.board.point(overlay), () => table.board.point()];
  return { onpointerenter: on, onfocus: on, onpointerleave: off, onblur: off };
};

function advice(table) {
  const { moves: [best, ...others], exact, remark, plan, plan_actions, then, reply, goals, doctrine, key } = table.advice;
  const odds = (move) => h("p.figure", h("strong", percent(move.score, exact ? 1 : 0)), meter(move.score),
    h("small", exact ? "exact" : percent(move.low) === percent(move.high) ? "estimated" : `${percent(move.low)} to ${percent(move.high)}`));
  const entry = (move, n) => h("li", pointing(table, move.overlay),
    h("div.order", h("span.rank", String(n + 1)), h("p", move.text),
      button(n ? "" : ".primary", "Accept", () => table.play(move.actions),
        { "aria-label": `Accept: ${move.text}`, "data-id": `accept${n}`, title: n ? null : "Key: A", ...pointing(table, move.overlay) })),
    odds(move), h("p.why", `${capital(move.why)}.`), !n && remark && h("p.why.remark", remark),
    !n && doctrine.length && h("p.why.remark.doctrine", doctrine.join(" ")));
  const orders = (name, items) => items.length && [h("h3", name), h("ol", items.map((each) => h("li", each)))];
  return h("section.advice", { "aria-label": "Suggestion" },
    h("ol.ranked", [best, ...others].map(entry)),
    (plan.length > 1 || then.length || reply.length) && h("div.plan",
      plan.length > 1 && [orders("The plan", plan), button("", "Play the plan", () => table.play(plan_actions))],
      orders("Then, on the likeliest dice", then), orders("The likely reply", reply)),
    goals.length && h("div.plan.goals", h("h3", "The goals"), goals.map((each) => h("p.why", each))),
    h("p.hint", key));
}

function moves(table) {
  const { view, picked } = table;
  const offered = view.moves.filter((move) => !picked || move.keys.includes(picked));
  const rows = offered.map((move, n) =>
    h("li", h("button.move", { onclick: () => table.play([move.action]), "data-action": move.action, ...pointing(table, move.overlay) },
      n < 9 && h("kbd", { "aria-hidden": "true" }, String(n + 1)), h("span", move.text, h("small", table.oddsOf(move.action))))));
  const search = ({ target }) => {
    const wanted = target.value.toLowerCase().split(/\s+/);
    rows.forEach((row, n) => (row.hidden = !wanted.every((each) => offered[n].text.toLowerCase().includes(each))));
  };
  return [
    h("div.row.listing", h("h3", picked ? `${offered.length} of ${view.moves.length} moves` : "What happens?"),
      picked && button(".small", "Show all", () => table.pick()),
      rows.length > SEARCHABLE && h("input", { type: "search", placeholder: "Find a move", "aria-label": "Find a move", oninput: search })),
    h("ul.moves", rows),
  ];
}

function dice(table, roll) {
  const problem = h("p.problem", { id: "dice-problem", role: "alert" });
  // What is typed waits in the browser, for as long as this roll is the one that is due.
  const [key, { revision }] = [`roll:${table.view.id}`, table.view];
  const keep = () => kept.set(key, { revision, typed: input.value });
  const send = (typed) => table.act("dice", { typed }).then(() => table.view.revision === revision || kept.remove(key), (error) => {
    problem.textContent = error.message;
    input.setAttribute("aria-invalid", "true");
    input.select();
  });
  const input = h("input", { "data-id": "dice", "aria-label": "Dice", "aria-describedby": "dice-problem", autocomplete: "off", inputmode: "decimal",
    placeholder: roll.count > 1 ? `${roll.count} faces` : "The face", value: kept.get(key)?.revision === revision ? kept.get(key).typed : "", oninput: keep });
  const isFull = () => input.value.split(/[\s.,]+/).filter(Boolean).length >= roll.count;
  const face = (number) => {
    input.value = `${input.getAttribute("aria-invalid") || isFull() ? "" : input.value} ${number}`.trim();
    input.removeAttribute("aria-invalid");
    keep();
    if (isFull()) send(input.value.replaceAll(".", " "));
  };
  const pad = (name, keys, press) => keys.length <= MAX_KEYS && h("fieldset", h("legend", name),
    h(keys.some(([, text]) => isNaN(text)) ? "div.pad.wordy" : "div.pad",
      keys.map(([value, text]) => button("", text, () => press(value), { "data-id": null }))));
  const faces = Array.from({ length: roll.sides }, (_, n) => [String(n + 1), String(n + 1)]);
  const results = Object.entries(roll.results);
  const submit = (event) => {
    event.preventDefault();
    send(input.value.replaceAll(".", " ")); // a tablet's number pad has no space
  };
  return [
    h("header", h("p.mover", `Roll ${roll.dice}`), h("h2", { tabindex: -1 }, capital(roll.purpose))),
    roll.thrown.length && h("p.hint", `So far in this roll: ${roll.thrown.join(", ")}.`),
    h("form.row", { onsubmit: submit }, input, h("button.primary", "Enter"), button("", "Roll for me", () => send(null), { title: "Key: R" })),
    problem,
    pad(roll.count > 1 ? "Tap each die's face" : "Tap its face", faces, face),
    (roll.count > 1 || String(results) !== String(faces)) && pad(`Or just the ${roll.result}`, results, (result) => send(`=${result}`)),
  ];
}
