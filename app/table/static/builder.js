// Before a game: the form, the picture of what it says, and whether it is saved.

import { api } from "./api.js";
import { cardList } from "./cards.js";
import { button, download, fill, h, svgFrom, topBar } from "./dom.js";
import { Draft, openSaved, saveNew } from "./draft.js";
import { encounter } from "./encounter.js";
import { Form, explained } from "./form.js";
import { MissionPanel } from "./mission.js";
import { allSettings, usualSettings } from "./settings.js";

const TYPING = 250; // ms of quiet before a check

export const savedAddress = (id) => `#/build/${encodeURIComponent(id)}`;
/** Of a shipped or generated scenario that hasn't been changed; with no `source`, of the game's blank one. */
export const freshAddress = (game, side, source = "") => `#/new/${[game, side, source].map(encodeURIComponent).join("/")}`;

/** Save what the server has made as a new scenario, and open it. */
export async function openDraft({ data, doubts }, { tab, ...more } = {}) {
  const notes = doubts.filter((each) => !each.place.length).map((each) => each.error);
  location.hash = savedAddress(await saveNew({ data, notes, ...more })) + (tab ? `/${tab}` : "");
}

export async function startGame(scenario, settings) {
  const view = await api("/games", { scenario, settings }, { label: "Setting up" });
  location.hash = `#/game/${view.id}`;
}

const kitFor = (game) => api(`/forms/${encodeURIComponent(game)}`, undefined, { label: "Setting up" });

export async function build(signal, id, tab) {
  if (!id) return location.replace("#/");
  const draft = await openSaved(id);
  return builder(signal, await kitFor(draft.data.game), draft, { tab });
}

export async function buildFresh(signal, game, side, source) {
  const kit = await kitFor(game);
  const data = source ? (await api("/scenarios/check", { scenario: source }, { label: "Setting up" })).data : kit.blank;
  const draft = new Draft({ data, settings: { ...usualSettings(game), players: Number(side === "1") } });
  return builder(signal, kit, draft, { fresh: () => freshAddress(game, draft.settings.players, source) });
}

async function builder(signal, kit, draft, { tab, fresh }) {
  const [verdict, picture, cards, steps, keeping] = [".verdict", ".picture", ".cards", ".row", ".keeping"].map((each) => h(`div${each}`));
  const isFresh = () => fresh && !draft.serial;
  const form = new Form(kit, draft.data, (...how) => changed(...how));
  const mission = new MissionPanel();
  let timer, latest, wasOffline, told, address = location.hash;

  const check = async () => {
    await form.settle();
    const asked = (latest = api("/scenarios/check", { scenario: draft.data }));
    const result = await asked.catch((error) => error);
    if (asked !== latest || signal.aborted) return;
    const error = result instanceof Error && result;
    const notes = draft.notes.map((each) => h("p.doubt", each));
    wasOffline = error.status === 0;
    form.blame(!wasOffline && error);
    for (const each of [picture, mission.node]) each.classList.toggle("stale", Boolean(error));
    if (wasOffline) return fill(verdict, h("p.hint", "This can't be checked until the table answers."), notes);
    if (error) return fill(verdict, button(".problem", explained(error), () => form.blame(error, true)), notes);
    const { scene, doubts, data } = result;
    // The form shows today's defaults, which an older version's data may not mean.
    if (data.version !== draft.data.version) {
      draft.history.now = structuredClone(data);
      adopt(data);
    }
    const doubt = ({ place, error: message }) => !draft.notes.includes(message) && h("p.doubt", explained({ place, message }));
    fill(verdict, h("p.fine", `✓ ${scene.heading}`), notes, doubts.map(doubt));
    fill(picture, svgFrom(scene.board, "The opening position"));
    mission.show(scene, (tab) => form.show([tab]));
    fill(cards, cardList(scene.cards, { edit: (card) => form.show(card.place) }));
  };
  const changed = (...how) => {
    draft.changed(...how);
    study.outdate();
    latest = undefined;
    clearTimeout(timer);
    timer = setTimeout(check, TYPING);
  };
  const adopt = (data) => {
    form.replace((draft.data = data));
    changed();
  };
  const refused = (error) => {
    if (error.status !== 422) throw error;
    form.blame(error, true);
  };
  const showStatus = () => {
    if (signal.aborted || location.hash !== address) return;
    const wanted = isFresh() ? fresh() : savedAddress(draft.id);
    if (wanted !== address) history.replaceState(null, "", wanted);
    address = location.hash;
    fill(steps, draft.history.buttons(adopt));
    const now = [draft.notice && ["p.doubt", draft.notice], savedState(draft, isFresh())].filter(Boolean);
    if (told !== (told = String(now))) fill(keeping, now.map((each) => h(...each)));
    if (wasOffline && !draft.isUnsent) check();
  };
  const choose = (chosen) => {
    Object.assign(draft.settings, chosen);
    if ("players" in chosen) study.outdate();
    if (isFresh()) showStatus();
    else draft.changed();
  };
  const start = async () => {
    await form.settle();
    await startGame(draft.data, draft.settings);
  };
  const save = async () => {
    await form.settle();
    const { yaml, scene } = await api("/scenarios/check", { scenario: draft.data });
    download(`${scene.name}.yaml`, yaml);
  };
  const study = encounter(kit.sides, draft, refused, adopt);

  keeping.setAttribute("role", "status");
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    draft.save();
  });
  if (tab) form.show([tab]);
  draft.onstatus = showStatus;
  showStatus();
  await check();
  const bar = topBar("Set up", kit.title, steps,
    button("", "Download", () => save().catch(refused)),
    button(".primary", "Start the game", () => start().catch(refused)));
  return [bar, h("main.build", h("section.editor", { "aria-label": "The scenario" }, form.node, keeping),
    h("aside", verdict, picture, mission.node, h("h2", "At the table"), allSettings(draft.data.game, draft.settings, kit.sides, choose),
      h("h2", "Is it fair?"), study.node, h("h2", "Forces"), cards))];
}

function savedState(draft, isFresh) {
  if (isFresh) return ["p.hint", "Change anything, and it is saved as a scenario of your own."];
  if (draft.trouble) {
    const where = draft.isKept ? "This browser is keeping your changes until they can be saved." : "Keep this page open until they can be saved.";
    return ["p.problem", `Your latest changes aren't saved yet. ${draft.trouble.message} ${where}`];
  }
  if (draft.isUnsent) return ["p.hint", "Saving…"];
  const isByHand = draft.byHand && !draft.original;
  return ["p.hint", isByHand ? `scenarios/${draft.file} was written by hand. Changes to it are saved as a copy.` : `Saved as scenarios/${draft.file}`];
}
