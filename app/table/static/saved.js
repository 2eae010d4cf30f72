// The lobby's lists of what is in the folder: campaigns, games in progress, and the GM's own scenarios.

import { api } from "./api.js";
import { savedAddress, startGame } from "./builder.js";
import { button, capital, dialog, fill, h, labelled, spaced } from "./dom.js";
import { saveNew, savedPath } from "./draft.js";
import { explained } from "./form.js";
import { usualSettings } from "./settings.js";

const RECENT = 4;
const LONGEST_NAME = 60;

const when = (saved) => new Date(1000 * saved.saved_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** The latest few, and every one that can't be read. Gives the function that shows a new list. */
function shelf(section, title, tile, isDamaged) {
  let most = RECENT;
  return function show(saved) {
    const sound = saved.filter((each) => !isDamaged(each));
    const all = () => ((most = Infinity), show(saved));
    section.hidden = !saved.length;
    fill(section, h("h2", title), h("ul.tiles", [...sound.slice(0, most), ...saved.filter(isDamaged)].map(tile)),
      sound.length > most && button(".quiet", `Show all ${saved.length}`, all));
  };
}

const campaignAddress = ({ id }) => `#/campaign/${encodeURIComponent(id)}`;

export function newCampaign() {
  const name = h("input", { required: "", pattern: ".*\\S.*", maxlength: LONGEST_NAME, autocomplete: "off" });
  const [problem, start] = [h("p.problem", { role: "alert" }), h("button.primary", "Start the campaign")];
  const onsubmit = (event) => {
    event.preventDefault();
    start.disabled = true;
    api("/campaigns", { name: name.value.trim() }).then((view) => (location.hash = campaignAddress(view)), (error) => {
      start.disabled = false;
      fill(problem, error.message);
    });
  };
  dialog("", "New campaign", h("form.body", { onsubmit },
    h("p.hint", "A campaign keeps ships, troops and officers from one fight to the next, in any of the games."), labelled("Name", name), problem, start));
  name.focus();
}

export function savedCampaigns(saved) {
  const section = h("section", { "aria-label": "Campaigns" });
  const remove = async (campaign) => {
    if (!confirm(`Remove ${campaign.name}? Its file goes to the folder "removed", and its games stay.`)) return;
    await api(`/campaigns/${encodeURIComponent(campaign.id)}`, undefined, { method: "DELETE" });
    show((saved = saved.filter((each) => each !== campaign)));
  };
  const tile = (campaign) => {
    const { name, fights, under_way, problem } = campaign;
    const told = fights ? `${fights} fight${fights > 1 ? "s" : ""}${under_way ? `, ${under_way} under way` : ""}` : "No fights yet";
    const about = problem ? h("div", h("strong", name), h("small", "Can't be opened"), h("p.problem", problem))
      : h("a", { href: campaignAddress(campaign) }, h("strong", name), h("small", told), h("small", when(campaign)));
    return h("li.tile.saved", about, button(".quiet", "✕", () => remove(campaign), { "aria-label": `Remove ${name}` }));
  };
  const show = shelf(section, "Campaigns", tile, (campaign) => campaign.problem);
  show(saved);
  return section;
}

export function savedGames(saved, games, campaigns) {
  const section = h("section", { "aria-label": "Saved games" });
  const remove = async (game) => {
    if (!confirm(`Remove ${game.name}? Its file goes to the folder "removed".`)) return;
    await api(`/games/${encodeURIComponent(game.id)}`, undefined, { method: "DELETE" });
    show((saved = saved.filter((each) => each !== game)));
  };
  const linked = (game) => {
    const parent = [...saved, ...campaigns].find((each) => each.id === game.parent);
    const parts = new Set(saved.filter((each) => each.parent === game.id).map((each) => each.part));
    const whose = parent ? `Part of ${spaced(parent.name)}` : capital(game.part);
    return [game.part && h("small", whose), parts.size && h("small", `Includes ${[...parts].join(" and ")}`)];
  };
  const tile = (game) => {
    const title = games.find((each) => each.name === game.game)?.title;
    const about = game.problem
      ? h("div", h("strong", game.name), h("small", [title, "Can't be opened"].filter(Boolean).join(" · ")), h("small", when(game)), h("p.problem", game.problem))
      : h("a", { href: `#/game/${encodeURIComponent(game.id)}` },
        h("strong", spaced(game.name)), h("small", `${title} · step ${game.steps}`), linked(game), h("small", when(game)));
    return h("li.tile.saved", about, button(".quiet", "✕", () => remove(game), { "aria-label": `Remove ${game.name}` }));
  };
  const show = shelf(section, "Carry on", tile, (game) => game.problem);
  show(saved);
  return section;
}

/** Gives the section, and the function that draws it again. */
export function savedScenarios(saved, games) {
  const section = h("section", { "aria-label": "Your scenarios" });
  const refresh = async () => show((saved = await api("/saved-scenarios")));
  // Read afresh, since another tab may have changed it.
  const workOf = async ({ id }) => {
    const { work, problem } = await api(savedPath(id));
    if (work) return work;
    await refresh();
    throw new Error(problem.error);
  };
  const tile = (scenario) => {
    const game = games.find((each) => each.name === scenario.game);
    const name = scenario.name || "Unnamed";
    const act = (kind, text, onclick, more) => button(kind, text, onclick, { "aria-label": `${text} ${name}`, ...more });
    const play = async () => {
      const { data, settings } = await workOf(scenario);
      await startGame(data, settings ?? usualSettings(data.game));
    };
    const copy = async () => {
      const work = await workOf(scenario);
      const twin = `${[...name].slice(0, LONGEST_NAME - 5).join("")} copy`;
      await saveNew({ ...work, data: { ...work.data, name: twin }, history: undefined });
      await refresh();
    };
    const remove = async () => {
      if (!confirm(`Remove ${name}? Its file goes to the folder "scenarios/removed".`)) return;
      await api(savedPath(scenario.id), undefined, { method: "DELETE" });
      await refresh();
    };
    const side = game && capital(game.sides[scenario.players ?? usualSettings(game.name).players]);
    const problem = scenario.problem && explained({ place: scenario.problem.place, message: scenario.problem.error });
    return h("li.tile.saved",
      h("div", h("strong", spaced(name)), h("small", game?.title ?? "Can't be opened"), game && h("small", `The players' side: ${side}`),
        h("small", when(scenario)), game && h("small", scenario.file),
        problem && h(game ? "p.doubt" : "p.problem", game ? `Unfinished. ${problem}` : problem),
        game && h("div.row", act(".primary", "Play", play, { disabled: Boolean(problem) }),
          act("", "Set up", () => (location.hash = savedAddress(scenario.id))), act("", "Copy", copy))),
      button(".quiet", "✕", remove, { "aria-label": `Remove ${name}` }));
  };
  const show = shelf(section, "Your scenarios", tile, (scenario) => !scenario.game);
  show(saved);
  return [section, () => show(saved)];
}
