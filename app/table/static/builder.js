// Before a game: the form, the picture of what it says, and the encounter's odds.

import { api } from "./api.js";
import { cardList } from "./cards.js";
import { button, capital, download, fill, h, kept, labelled, meter, percent, select, svgFrom, topBar } from "./dom.js";
import { Form, explained } from "./form.js";
import { allSettings, usualSettings } from "./settings.js";

const SKILLS = [["scripted", "Good"], ["scripted+normal", "Fair"], ["scripted+easy", "Green"], ["random", "Random"]];
const TYPING = 250; // ms of quiet before a check

export function openDraft({ data, doubts }, more = {}) {
  kept.set("draft", { data, notes: doubts.filter((each) => !each.place.length), ...more });
  location.hash = "#/build";
}

export async function startGame(scenario, settings = usualSettings(), parent = "") {
  const view = await api("/games", { scenario, settings, parent }, { label: "Setting up" });
  location.hash = `#/game/${view.id}`;
}

export async function build(signal) {
  const draft = kept.get("draft");
  if (!draft) return location.replace("#/");
  const kit = await api(`/forms/${draft.data.game}`, undefined, { label: "Setting up" });
  const settings = usualSettings();
  const [verdict, picture, cards, study, choices] = [".verdict", ".picture", ".cards", ".study", ""].map((each) => h(`div${each}`));
  const editor = h("section.editor", { "aria-label": "The scenario" });
  let form, timer, latest;

  const check = async () => {
    const asked = (latest = api("/scenarios/check", { scenario: draft.data }));
    const result = await asked.catch((error) => error);
    if (asked !== latest) return;
    const error = result instanceof Error && result;
    form.blame(error);
    picture.classList.toggle("stale", Boolean(error));
    if (error) return fill(verdict, button(".problem", explained(error), () => form.blame(error, true)));
    const { scene, doubts } = result;
    const doubt = ({ place, error: message }) => h("p.doubt", explained({ place, message }));
    fill(verdict, h("p.fine", `✓ ${scene.heading}`), [...(draft.notes ?? []), ...doubts].map(doubt));
    fill(picture, svgFrom(scene.board, "The opening position"));
    fill(cards, cardList(scene.cards, { edit: (card) => form.show(card.place) }));
    if (choices.firstChild) return;
    fill(choices, allSettings(settings, scene.sides, (chosen) => Object.assign(settings, chosen)));
    fill(study, encounter(scene.sides, draft, settings, refused, adopt));
    bar.querySelector("small").textContent = scene.title;
  };
  const changed = () => {
    kept.set("draft", draft);
    study.querySelector(".result")?.classList.add("stale");
    clearTimeout(timer);
    timer = setTimeout(check, TYPING);
  };
  const refused = (error) => {
    if (error.status !== 422) throw error;
    form.blame(error, true);
  };
  const adopt = (data) => {
    draft.data = data;
    fill(editor, (form = new Form(kit, data, changed)).node);
    changed();
  };
  const save = async () => {
    const { yaml, scene } = await api("/scenarios/check", { scenario: draft.data });
    download(`${scene.name}.yaml`, yaml);
  };
  const bar = topBar("Set up", "",
    button("", "Download", () => save().catch(refused)),
    button(".primary", "Start the game", () => startGame(draft.data, settings, draft.parent).catch(refused)));

  signal.addEventListener("abort", () => clearTimeout(timer));
  adopt(draft.data);
  if (draft.tab) form.show([draft.tab]);
  clearTimeout(timer);
  await check();
  return [bar, h("main.build", editor,
    h("aside", verdict, picture, h("h2", "At the table"), choices, h("h2", "Is it fair?"), study, h("h2", "Forces"), cards))];
}

function encounter(sides, draft, settings, refused, adopt) {
  const skills = ["scripted", "scripted"];
  const result = h("div.result", { "aria-live": "polite" });
  const target = h("input", { type: "number", min: 5, max: 95, step: 5, value: 65, required: true });
  const effort = select([[5, "5 seconds"], [15, "15 seconds"], [60, "A minute"]], 15, () => {});
  const figure = ({ value, low, high, games }) => h("p.figure", h("strong", percent(value)), meter(value),
    h("small", `${percent(low)} to ${percent(high)}, in ${games.toLocaleString()} games`));
  const ask = (path, label, seconds, more, show) =>
    api(path, { scenario: draft.data, skills, side: settings.players, seconds, ...more }, { label, seconds }).then((found) => {
      result.classList.remove("stale");
      fill(result, h("p.hint", `Odds for ${capital(sides[settings.players])} as it stands. A draw is half a win.`), show(found));
      result.scrollIntoView({ block: "nearest" });
    }, refused);
  const proposal = ({ changes, score, data }) => h("li.tile",
    h("p", `${capital(changes.join("; ") || "change nothing")}.`), figure(score),
    changes.length && button("", "Use this", () => {
      adopt(data);
      fill(result, h("p.fine", "✓ The scenario has been changed."), figure(score));
      result.classList.remove("stale");
    }));
  const balance = () => target.reportValidity() &&
    ask("/scenarios/balance", "Balancing", Number(effort.value), { target: target.value / 100 }, (found) => [
      figure(found.before), h("ul.proposals", found.proposals.map(proposal)),
      !found.reached && h("p.doubt", "The first isn't surely on the target. More time may help."),
    ]);
  return [
    h("div.grid",
      sides.map((side, n) => labelled(`Skill of ${capital(side)}`, select(SKILLS, skills[n], (skill) => (skills[n] = skill)))),
      labelled("Players' odds wanted, %", target), labelled("Time to balance", effort)),
    h("div.row", button("", "Check the odds", () => ask("/scenarios/odds", "Playing it through", 2, {}, figure)),
      button("", "Balance it", balance)),
    result,
  ];
}
