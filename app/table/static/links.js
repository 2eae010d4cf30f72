// Linked games: playing a roll out as another game, and carrying the result back.

import { api } from "./api.js";
import { button, dialog, h } from "./dom.js";

const address = ({ kind = "game", id }) => `#/${kind}/${encodeURIComponent(id)}`;

async function go(table, part, body) {
  const linked = await api(`${table.path}/${part}`, { revision: table.view.revision, ...body }, { label: "One moment" });
  location.hash = address(linked);
}

function playOut(table, afresh) {
  const { officers } = table.view.handover;
  if (!officers.length) return go(table, "play-out", { afresh });
  const ticks = officers.map(() => h("input", { type: "checkbox", checked: true }));
  const start = () => {
    box.close();
    return go(table, "play-out", { afresh, without: officers.filter((_, n) => !ticks[n].checked) });
  };
  const box = dialog(".medium", "Who goes?", h("div.body.stack",
    h("p", "These officers lead the boarders. One who falls makes no more moves."),
    h("div.chips", officers.map((name, n) => h("label.chip", ticks[n], name))), button(".primary", "Board", start)));
}

export function handoverButtons(table) {
  const { handover, over } = table.view;
  if (!handover) return null;
  const kind = over ? "" : ".primary";
  if (!handover.begun) return button(kind, `Play out ${handover.what}`, () => playOut(table, false));
  return [button(kind, `Go back to ${handover.what}`, () => go(table, "play-out")), button(".quiet", "Start it afresh", () => playOut(table, true))];
}

/** What this game is a part of, and the games that were parts of it. */
export function linkPanel(table) {
  const { parent, children, over } = table.view;
  const replace = () => confirm(`Put this result in place of what has happened in ${parent.name} since?`) && go(table, "result", { replace: true });
  const items = [
    parent && h(["waiting", "returned"].includes(parent.state) ? "p.hint" : "p.doubt", parent.text),
    over && parent?.state === "waiting" && button(".primary", `Carry this result back to ${parent.name}`, () => go(table, "result")),
    over && ["differs", "moved-on"].includes(parent?.state) && button("", "Replace it with this result", replace),
    parent?.id && h("a.button", { href: address(parent) }, `Look at ${parent.name}`),
    ...children.map((each) => h("a.button", { href: address(each) }, `Look at ${each.what}`)),
  ].filter(Boolean);
  return items.length ? h("nav.stack", { "aria-label": "Linked games" }, items) : null;
}
