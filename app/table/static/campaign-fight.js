// Starting a campaign's fight: the game, who takes part, and a picture of how it would begin.

import { api } from "./api.js";
import { sourceMenu } from "./campaign-recruit.js";
import { capital, dialog, fill, h, kept, labelled, select, spaced, svgFrom } from "./dom.js";
import { settingsFields, usualSettings } from "./settings.js";

export async function startFight(page) {
  const sources = await api("/campaign-sources", undefined, { label: "One moment" });
  if (page.signal.aborted || document.querySelector("dialog[open]")) return;
  const [setUp, cast, picture, notes] = [".grid.wide", ".stack", ".picture", ".stack"].map((each) => h(`div${each}`));
  const name = h("input", { maxlength: 60, autocomplete: "off" });
  const seed = h("input", { type: "number", min: 0, max: 2 ** 31, required: "", value: Math.floor(Math.random() * 1e6), oninput: () => preview() });
  const submit = h("button.primary", { disabled: true }, "Start the fight");
  const settings = { ...usualSettings(""), players: 0 };
  const ticks = new Map(); // by name, where the GM has said whether someone takes part
  let game, template, lead, offered, latest;

  // A template brings its own enemies, so the roster's stay out unless they are called for.
  const isIn = (member, side) => ticks.get(member.name) ?? !(template && side === "enemy");
  const going = (side) => offered.rosters[side].filter((each) => isIn(each, side));
  const orders = () => {
    const names = (members) => members.map((each) => each.name);
    const ours = names(going("players"));
    const company = [...going("players"), ...going("enemy")].flatMap((each) => each.aboard);
    const absent = [...offered.rosters.players, ...(template ? [] : offered.rosters.enemy), ...company].filter((each) => !isIn(each));
    return { game, template, settings, name: name.value, seed: Number(seed.value), without: names(absent),
      players: ours.includes(lead) ? [lead, ...ours] : [], enemies: template ? names(going("enemy")) : [] };
  };
  const wait = (request) => {
    submit.disabled = true;
    picture.classList.add("stale");
    return (latest = request.catch((error) => error));
  };
  const refuse = (error) => {
    fill(picture);
    fill(notes, h("p.doubt", { role: "alert" }, error.message));
  };
  const preview = async () => {
    if (!offered) return;
    const asked = wait(api(`${page.path}/preview`, { revision: page.view.revision, ...orders(), name: "" }, { label: "Setting up" }));
    const found = await asked;
    if (asked !== latest) return;
    if (found instanceof Error) return refuse(found);
    name.placeholder = spaced(found.name);
    submit.disabled = false;
    fill(picture, svgFrom(found.board, "The opening position")).classList.remove("stale");
    fill(notes, found.notes.map((each) => h("p.hint", each)));
  };
  const changed = () => {
    drawCast();
    preview();
  };
  const drawCast = () => {
    const chip = (member, side) => h(side ? "label.chip.whole" : "label.chip",
      h("input", { type: "checkbox", checked: isIn(member, side), "data-id": member.name, onchange: ({ target }) => changed(ticks.set(member.name, target.checked)) }),
      member.label, member.state && h("small", member.state));
    const roster = (side, title) => h("fieldset.stack", h("legend", title),
      offered.rosters[side].length ? h("div.chips", offered.rosters[side].map((each) => {
        const company = isIn(each, side) ? each.aboard : [];
        return company.length ? h("div.chips.company", chip(each, side), company.map((one) => chip(one))) : chip(each, side);
      })) : h("p.hint", "No one is free and fit for this game."));
    const ships = going("players").filter((each) => each.kind === "ship").map((each) => [each.name, each.label]);
    const sides = Object.entries(offered.sides).map(([number, text]) => [number, capital(text)]);
    fill(cast, roster("players", "The players"),
      template ? offered.rosters.enemy.length && roster("enemy", "Enemies from the roster, beside the scenario's own") : roster("enemy", "The enemy"),
      h("div.grid.wide",
        ships.length > 1 && labelled("The players' own ship", select(ships, ships.find(([each]) => each === lead)?.[0] ?? ships[0][0], (now) => changed((lead = now)), { "data-id": "lead" })),
        sides.length > 1 && labelled("The players' side", select(sides, settings.players, (now) => changed((settings.players = Number(now))), { "data-id": "side" }))));
  };
  const choose = async (chosen) => {
    [game, offered, settings.players] = [chosen, undefined, 0];
    kept.set("game", game);
    ticks.clear();
    const asked = wait(api(`${page.path}/candidates?${new URLSearchParams({ game })}`, undefined, { label: "Setting up" }));
    const { scenarios } = page.games.find((each) => each.name === game);
    const isPuzzle = ({ id }) => scenarios.some((each) => each.puzzle && id === `shipped:${each.name}`);
    const templates = sources.filter((each) => each.game === game && !isPuzzle(each));
    const menu = sourceMenu([["", "Roster against roster"]], templates, (each) => spaced(each.name), (template = ""), (now) => {
      template = now;
      if (offered) changed();
    });
    fill(setUp, labelled("Game", select(page.games.map((each) => [each.name, each.title]), game, choose, { "data-id": "game" })), labelled("Set-up", menu));
    const found = await asked;
    if (asked !== latest) return;
    if (found instanceof Error) return refuse(found, fill(cast));
    offered = found;
    // With no enemy to hand, only a scenario can make a fight.
    if (!template && !found.rosters.enemy.length && scenarios.length) menu.value = template = `shipped:${scenarios[0].name}`;
    changed();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    const started = await page.send("fight", orders()).catch((error) => void refuse(error));
    if (started) location.hash = `#/game/${encodeURIComponent(started.id)}`;
  };
  dialog(".large.fight", "Start a fight", h("form", { onsubmit },
    h("div.halves",
      h("div.body", setUp, cast, h("h3", "At the table"), h("div.grid", settingsFields(["dice", "difficulty", "temperament", "automatic"], settings, (chosen) => Object.assign(settings, chosen)), labelled("Seed", seed))),
      h("div.body", labelled("What the story calls it", name), picture, notes)),
    h("footer", h("p.hint", "Those who take part can't be changed until the result is back."), submit)));
  await choose((page.games.find((each) => each.name === kept.get("game")) ?? page.games[0]).name);
}
