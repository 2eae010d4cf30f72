// The first page: what is saved, and the scenarios of each game.

import { api } from "./api.js";
import { freshAddress, openDraft, savedAddress, startGame } from "./builder.js";
import { button, dialog, filePicker, fill, h, kept, labelled, select, svgFrom, topBar, words } from "./dom.js";
import { sendUnsent } from "./draft.js";
import { IMPORTABLE, importFiles, takeDrops } from "./importing.js";
import { newCampaign, savedCampaigns, savedGames, savedScenarios } from "./saved.js";
import { sideField, usualSettings } from "./settings.js";

export async function lobby(signal) {
  const games = await api("/catalogue", undefined, { label: "Laying the table" });
  const drafts = await sendUnsent();
  const [saved, scenarios, campaigns] = await Promise.all([api("/games"), api("/saved-scenarios"), api("/campaigns")]);
  const [own, drawOwn] = savedScenarios(scenarios, games);
  const tabs = h("div.games", { role: "group", "aria-label": "Game" });
  const list = h("div");
  const pictures = games.map((each) => svgFrom(each.board));
  const choose = (game) => {
    kept.set("game", game.name);
    fill(tabs, games.map((each, n) =>
      h("button", { "aria-pressed": each === game, "data-id": each.name, onclick: () => choose(each) },
        pictures[n], h("span", each.title))));
    fill(list, scenariosOf(game, drawOwn));
  };
  choose(games.find((each) => each.name === kept.get("game")) ?? games[0]);
  const tools = [
    button("", "New campaign", newCampaign),
    filePicker("Open a file", ".yaml,.yml,.json", openFile),
    filePicker("Import a map", ".dd2vtt,.df2vtt,.uvtt", importMap),
    filePicker("Import ships or units", IMPORTABLE, (...files) => importFiles(files, games), { multiple: "" }),
  ];
  takeDrops(signal, (files) => openDropped(files, games));
  return [
    topBar("", "The GM's table", tools),
    h("main.lobby", drafts.map(unsaved), savedCampaigns(campaigns), savedGames(saved, games, campaigns), own, h("section", h("h2", "Start a fight"), tabs, list)),
  ];
}

function unsaved(draft) {
  const name = draft.data.name || "Unnamed";
  if (!draft.isUnsent) return draft.notice && h("p.doubt", `${name}: ${draft.notice}`);
  return h("p.problem", `${name} has changes that only this browser holds. ${draft.trouble?.message ?? ""} `,
    h("a.button", { href: savedAddress(draft.id) }, "Open it"));
}

function scenariosOf(game, onside) {
  const settings = usualSettings(game.name);
  const prepare = (source) => (location.hash = freshAddress(game.name, settings.players, source));
  const side = sideField(game.name, settings, game.sides, (chosen) => {
    Object.assign(settings, chosen);
    onside();
  });
  const tile = ({ name, story }) =>
    h("li.tile", h("strong", words(name)), h("p", story),
      h("div.row",
        button(".primary", "Play", () => startGame(name, settings), { "aria-label": `Play ${name}` }),
        button("", "Set up", () => prepare(name), { "aria-label": `Set up ${name}` })));
  const own = h("li.tile.own", h("strong", "Your own fight"),
    h("p", "Choose the forces, the crews and the rulings, then check the odds."),
    h("div.row",
      button("", "Build one", () => prepare()),
      button("", "Surprise me", () => prepare(`${game.name}:train:${Math.floor(Math.random() * 1e6)}`))));
  const puzzles = game.scenarios.filter((each) => each.puzzle);
  return [
    h("div.row.seating", side),
    h("ul.tiles", game.scenarios.filter((each) => !each.puzzle).map(tile), own),
    puzzles.length && h("details.puzzles", h("summary", `${puzzles.length} puzzles`), h("ul.tiles", puzzles.map(tile))),
  ];
}

/** A roster may be JSON, as a saved game is, and only the server can tell them apart. */
async function openDropped(files, games) {
  const [{ name }] = files;
  if (files.length > 1 || !/\.(ya?ml|json|dd2vtt|df2vtt|uvtt)$/i.test(name)) return importFiles(files, games);
  if (/vtt$/i.test(name)) return importMap(files[0]);
  await openFile(files[0]).catch((error) => {
    if (!error.message.includes("`voidmind import`")) throw error;
    return importFiles(files, games);
  });
}

async function openFile(file) {
  const format = file.name.toLowerCase().endsWith(".json") ? "json" : "yaml";
  const opened = await api(`/upload?${new URLSearchParams({ format, name: file.name })}`, file, { label: "Opening" }).catch((error) => {
    error.message = error.message.replace(`upload.${format}`, () => file.name)
      .replace(/`voidmind import`\.$/, "`voidmind import`, or Import ships or units here.");
    throw error;
  });
  if (opened.id) location.hash = `#/game/${opened.id}`;
  else await openDraft(opened.draft);
}

function importMap(file) {
  const scale = h("input", { type: "number", value: 1, min: 0.1, max: 4, step: "any", required: true });
  const windows = select([["wall", "Walls"], ["door", "Doors"]], "wall", () => {});
  const problem = h("p.problem", { role: "alert" });
  const send = (event) => {
    event.preventDefault();
    const query = new URLSearchParams({ scale: scale.value, windows: windows.value, name: file.name.replace(/\.\w+$/, "") });
    api(`/scenarios/map?${query}`, file, { label: "Tracing the map" }).then(
      (draft) => openDraft(draft, { tab: "deck" }),
      (error) => fill(problem, error.message));
  };
  dialog("", `Import ${file.name}`,
    h("form.body", { onsubmit: send }, labelled('Scale: 3" squares along each square of the map', scale),
      labelled("Windows and other see-through portals become", windows), problem, h("button.primary", "Import")));
}
