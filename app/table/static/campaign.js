// A campaign: both rosters, and the story so far.

import { api, repeat } from "./api.js";
import { startFight } from "./campaign-fight.js";
import { changeMember, repairButtons } from "./campaign-member.js";
import { isInPlay, recruit } from "./campaign-recruit.js";
import { button, capital, download, fill, h, meter, sentence, sideMark, spaced, toast, topBar } from "./dom.js";
import { importFiles, takeDrops } from "./importing.js";

const IDLE = 1500; // ms between looks at the campaign

export async function campaign(signal, id) {
  const path = `/campaigns/${encodeURIComponent(id)}`;
  const [view, games] = await Promise.all([api(path, undefined, { label: "Opening the campaign" }), api("/catalogue")]);
  const page = new CampaignPage(path, games, signal);
  page.show(view);
  repeat(IDLE, signal, () => page.look());
  takeDrops(signal, (files) => page.import(files, "players"));
  // The page changes under a double click, whose second half would land on something else.
  addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest("button, a")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { signal, capture: true });
  return [page.bar, page.node];
}

class CampaignPage {
  constructor(path, games, signal) {
    Object.assign(this, { path, games, signal, asked: 0, bar: h("div"), rosters: h("div.rosters"), chapters: h("ol.chapters") });
    this.offline = h("p.problem", { role: "alert" });
    this.told = h("div.told", { role: "status" });
    this.node = h("main.campaign", h("div.forces", this.offline, this.rosters, this.told),
      h("section.story", { "aria-label": "The story" }, h("h2", "The story"), this.noteForm(), this.chapters));
  }

  /** Catch up with another tab or the command line. An open dialog keeps the revision that it was drawn from. */
  async look() {
    if (this.changing || document.querySelector("dialog")) return;
    const number = this.asked;
    try {
      const view = await api(`${this.path}?known=${this.view.stamp}`);
      fill(this.offline);
      if (!view || number !== this.asked || this.signal.aborted || document.querySelector("dialog")) return;
      if (view.revision !== this.view.revision) toast("The campaign was changed somewhere else. This is how it stands now.");
      this.show(view);
    } catch (error) {
      fill(this.offline, `${error.message} Still trying…`);
    }
  }

  /** Gives the answer, or nothing if another step is under way or the campaign has moved on. */
  async send(part, body) {
    if (this.changing) return;
    this.changing = ++this.asked;
    this.node.setAttribute("aria-busy", "true");
    try {
      toast("");
      return await api(`${this.path}/${part}`, { revision: this.view.revision, ...body }, { label: "Working" });
    } catch (error) {
      if (error.status !== 409) throw error;
      for (const each of document.querySelectorAll("dialog")) each.close();
      this.show(await api(this.path));
      toast(error.message);
    } finally {
      this.changing = false;
      this.node.removeAttribute("aria-busy");
    }
  }

  /** Whether the step was taken. */
  async act(part, body) {
    const view = await this.send(part, body);
    if (view && !this.signal.aborted) this.show(view);
    return Boolean(view);
  }

  /** A step from a dialog, which closes, or else shows the refusal. */
  actIn(box, problem, part, body) {
    return this.act(part, body).then((isDone) => isDone && box.close(), (error) => {
      fill(problem, error.message).scrollIntoView({ block: "nearest" });
    });
  }

  import(files, side) {
    for (const each of document.querySelectorAll("dialog")) each.close();
    const then = ({ file }) => recruit(this, side, `library:library/${file}`);
    return importFiles(files, this.games, { hint: "", text: "Choose who joins", then });
  }

  show(view) {
    this.view = view;
    this.node.dataset.revision = view.revision;
    const canFight = view.rosters[0].members.some((each) => each.is_free && isInPlay(each));
    const save = async () => download(`${view.id}.html`, await api(`${this.path}/story`, undefined, { text: true, label: "Writing the story" }));
    fill(this.bar, topBar(view.name, "Campaign",
      button("", "Undo", () => this.act("undo"), { disabled: !view.undo, title: view.undo }),
      button("", "Redo", () => this.act("redo"), { disabled: !view.redo, title: view.redo }),
      button("", "Export the players' story", save),
      button(".primary", "Start a fight", () => startFight(this), { disabled: !canFight, title: canFight ? null : "No one on the players' roster is free and ready." })));
    fill(this.rosters, view.rosters.map((each, n) => this.roster(each, n)));
    fill(this.chapters, view.story.length ? view.story.toReversed().map((each) => this.chapter(each))
      : h("li.hint", "Add the players' ship, then start a fight. Its result comes back here."));
    fill(this.told, view.told.length && [h("div", view.told.map((each) => h("p", each))),
      button(".quiet", "✕", () => fill(this.told), { "aria-label": "Dismiss" })]);
  }

  roster({ side, heading, members, no_repairs }, number) {
    const add = button(members.length || number ? ".small" : ".small.primary", "+ Add", () => recruit(this, side), { "aria-label": `Add to ${heading.toLowerCase()}`, "data-id": `add ${side}` });
    const empty = number ? "No one yet. A scenario's enemies join when its fight starts." : "No one yet. Add a ship, or drop a roster, a Foundry actor or a spreadsheet here.";
    const matters = (each) => isInPlay(each) || each.is_prize;
    return h(`section.roster.side${number}`, { "aria-label": heading },
      h("header", sideMark(number), h("h2", heading), add),
      members.length ? h("div.row", repairButtons(no_repairs, ".small", (in_port) => this.act("repair", { side, in_port }))) : h("p.empty.hint", empty),
      members.toSorted((a, b) => matters(b) - matters(a)).map((each) => this.card(each, !matters(each), side)));
  }

  changer(member, text, kind) {
    return button(kind, text, () => changeMember(this, member), { "aria-label": `Change ${member.name}`, "data-id": `change ${member.name}`, disabled: !member.is_free });
  }

  card(member, isGone, side) {
    const { label, title, state, hull, damage: [first, ...harm], weapons, aboard } = member;
    const company = (name, kind) => {
      const found = aboard.filter((each) => each.kind === kind);
      const row = (each) => h(each.status === "ready" ? "div.aboard" : "div.aboard.gone", 
        this.changer(each, [h("span", each.label), each.state && h("small", each.state)], ".named"), h("small", each.damage.join(", ")));
      return found.length && [h("dt", name), h(`dd.${kind}s`, found.map(row))];
    };
    return h(isGone ? "article.card.gone" : "article.card", { "aria-label": label },
      h("header", h("h3", label), member.is_free && this.changer(member, "Change", ".quiet.small")),
      h("p.kind", capital(title), state && h(`span.fate.${member.status}`, capital(state))),
      first && h("p.figure", hull !== null && meter(hull), h("span", capital(first))),
      harm.length && h("ul.marks", harm.map((each) => h("li", capital(each)))),
      h("dl", weapons.length && [h("dt", "Weapons"), h("dd", weapons.join(", "))], company("Officers", "officer"), company("Troops", "unit")),
      member.is_prize && button(".primary.small", side === "enemy" ? "Take her as a prize" : "Give her to the enemy as a prize", () => this.act("prize", { name: member.name })));
  }

  chapter({ text, secret, fight }) {
    if (!fight) return h("li.note", secret && h("span.secret", "GM only"), text);
    const { number, outcome, problem } = fight;
    const lines = (name, items) => items.length && h("div", h("h4", name), h("ul", items.map((each) => h("li", each))));
    const link = (kind, words) => fight.id && h(`a.button.small${kind}`, { href: `#/game/${encodeURIComponent(fight.id)}` }, words);
    const end = (kind, words, part, more) => button(`.small${kind}`, words, () => this.act(part, { number, ...more }), { "data-id": `${words} ${number}` });
    const tools = outcome ? link("", "Look at the game") : [
      !problem && (fight.is_over ? [end(".primary", "Bring the result back", "result"), link("", "Look at the game")]
        : [link(".primary", "Go to the game"), end("", "Break it off", "result", { break_off: true })]),
      end(".quiet", "Cancel", "cancel")];
    return h(outcome ? "li.tile" : "li.tile.open", { "aria-label": `Fight ${number}` },
      h("header", h("small", `Fight ${number} · ${fight.title}`), h("h3", spaced(text))),
      problem ? h("p.problem", problem) : h(`p.summary.${outcome?.replace(" ", "-") ?? "waiting"}`, sentence(fight.summary)),
      lines("The players", fight.players), lines("The enemy", fight.enemy), 
      fight.secrets.length && h("details", h("summary.hint", "For the GM alone"), h("ul", fight.secrets.map((each) => h("li", each)))), h("div.row", tools));
  }

  noteForm() {
    const text = h("input", { placeholder: "A note", "aria-label": "A note", required: "", pattern: ".*\\S.*", maxlength: 2000, autocomplete: "off" });
    const isPublic = h("input", { type: "checkbox" });
    const onsubmit = async (event) => {
      event.preventDefault();
      if (await this.act("note", { text: text.value, is_public: isPublic.checked })) form.reset();
    };
    const form = h("form.row", { onsubmit }, text, h("label.chip", isPublic, "The players can read it"), h("button", "Add the note"));
    return form;
  }
}
