// The first page: games in progress, and the scenarios of each game.

import { api } from "./api.js";
import { openDraft, startGame } from "./builder.js";
import { button, dialog, filePicker, fill, h, kept, labelled, spaced, svgFrom, topBar, words } from "./dom.js";

const RECENT = 4;

export async function lobby() {
  const [games, saved] = await Promise.all([api("/catalogue", undefined, { label: "Laying the table" }), api("/games")]);
  const tabs = h("div.games", { role: "group", "aria-label": "Game" });
  const list = h("div");
  const pictures = games.map((each) => svgFrom(each.board));
  const choose = (game) => {
    kept.set("game", game.name);
    fill(tabs, games.map((each, n) =>
      h("button", { "aria-pressed": each === game, "data-id": each.name, onclick: () => choose(each) },
        pictures[n], h("span", each.title))));
    fill(list, scenariosOf(game));
  };
  choose(games.find((each) => each.name === kept.get("game")) ?? games[0]);
  const tools = [
    kept.get("draft") && h("a.button", { href: "#/build" }, "Back to my draft"),
    filePicker("Open a file", ".yaml,.yml,.json", openFile),
    filePicker("Import a map", ".dd2vtt,.df2vtt,.uvtt", importMap),
  ];
  return [
    topBar("", "The GM's table", tools),
    h("main.lobby", savedGames(saved, games), h("section", h("h2", "Start a fight"), tabs, list)),
  ];
}

function savedGames(saved, games) {
  const section = h("section");
  const remove = async (game) => {
    if (!confirm(`Remove ${game.name}? Its file goes to the folder "removed".`)) return;
    await api(`/games/${encodeURIComponent(game.id)}`, undefined, { method: "DELETE" });
    saved = saved.filter((each) => each !== game);
    show(saved.length);
  };
  const tile = (game) => {
    const when = new Date(1000 * game.saved_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const { title } = games.find((each) => each.name === game.game);
    return h("li.tile.saved",
      h("a", { href: `#/game/${encodeURIComponent(game.id)}` },
        h("strong", spaced(game.name)), h("small", `${title} · step ${game.steps}`), h("small", when)),
      button(".quiet", "✕", () => remove(game), { "aria-label": `Remove ${game.name}` }));
  };
  const show = (most) => {
    section.hidden = !saved.length;
    fill(section, h("h2", "Carry on"), h("ul.tiles", saved.slice(0, most).map(tile)),
      saved.length > most && button(".quiet", `Show all ${saved.length}`, () => show(saved.length)));
  };
  show(RECENT);
  return section;
}

function scenariosOf(game) {
  const prepare = async (scenario) => openDraft(await api("/scenarios/check", { scenario }, { label: "Setting up" }));
  const tile = ({ name, story }) =>
    h("li.tile", h("strong", words(name)), h("p", story),
      h("div.row",
        button(".primary", "Play", () => startGame(name), { "aria-label": `Play ${name}` }),
        button("", "Set up", () => prepare(name), { "aria-label": `Set up ${name}` })));
  const own = h("li.tile.own", h("strong", "Your own fight"),
    h("p", "Choose the forces, the crews and the rulings, then check the odds."),
    h("div.row",
      button("", "Build one", async () => prepare((await api(`/forms/${game.name}`)).blank)),
      button("", "Surprise me", () => prepare(`${game.name}:train:${Math.floor(Math.random() * 1e6)}`))));
  const puzzles = game.scenarios.filter((each) => each.puzzle);
  return [
    h("ul.tiles", game.scenarios.filter((each) => !each.puzzle).map(tile), own),
    puzzles.length && h("details.puzzles", h("summary", `${puzzles.length} puzzles`), h("ul.tiles", puzzles.map(tile))),
  ];
}

async function openFile(file) {
  const format = file.name.toLowerCase().endsWith(".json") ? "json" : "yaml";
  const opened = await api(`/upload?format=${format}`, file, { label: "Opening" }).catch((error) => {
    error.message = error.message.replace(`upload.${format}`, () => file.name);
    throw error;
  });
  if (opened.id) location.hash = `#/game/${opened.id}`;
  else openDraft(opened.draft);
}

function importMap(file) {
  const scale = h("input", { type: "number", value: 1, min: 0.1, max: 4, step: "any", required: true });
  const problem = h("p.problem", { role: "alert" });
  const send = (event) => {
    event.preventDefault();
    const query = new URLSearchParams({ scale: scale.value, name: file.name.replace(/\.\w+$/, "") });
    api(`/scenarios/map?${query}`, file, { label: "Tracing the map" }).then(
      (draft) => openDraft(draft, { tab: "deck" }),
      (error) => fill(problem, error.message));
  };
  dialog("", `Import ${file.name}`,
    h("form.body", { onsubmit: send }, labelled('Scale: 3" squares along each square of the map', scale), problem,
      h("button.primary", "Import")));
}
