// How a mission stands: its goals, and then the arrivals, doctrine and house rules.

import { button, fill, h, kept, sideMark } from "./dom.js";

const MARKS = { open: "○", met: "✓", failed: "✕" };

const list = ({ label, side, lines }) => h(`div${side === null ? "" : `.side${side}`}`,
  h("h3", side !== null && sideMark(side), label),
  h("ul", lines.map(({ text, state }) => h(state ? `li.goal.${state}` : "li", state && h("span", { "aria-hidden": "true" }, MARKS[state]), text))));

export class MissionPanel {
  constructor() {
    this.node = h("section.mission", { "aria-label": "Mission", hidden: true });
    this.node.addEventListener("scroll", () => this.markMore());
    new ResizeObserver(() => this.markMore()).observe(this.node);
  }

  /** Many browsers show a scroll bar only while it is being used. */
  markMore() {
    const { classList, scrollTop, clientHeight, scrollHeight } = this.node;
    classList.toggle("has-more", scrollHeight - scrollTop - clientHeight > 8);
  }

  /** `edit` is given the tab to open. */
  show(scene, edit) {
    if (this.drawn === (this.drawn = JSON.stringify([scene.mission, Boolean(edit)]))) return;
    const [goals, others] = [false, true].map((isOther) => scene.mission.filter((each) => (each.side === null) === isOther));
    const ontoggle = ({ target }) => {
      kept.set("mission-open", target.open);
      this.markMore();
    };
    const tab = scene.mission.every((each) => each.label === "House rules") ? "house_rules" : "mission";
    this.node.hidden = !scene.mission.length;
    fill(this.node,
      edit && button(".quiet.small", "Edit", () => edit(tab), { "aria-label": "Edit the mission", "data-id": "edit mission" }),
      goals.length && h("div.lists", goals.map(list)),
      others.length && h("details", { open: kept.get("mission-open") ?? true, ontoggle },
        h("summary", { "data-id": "mission" }, h("span.shut", others.map((each) => each.label).join(" · ")), h("span.open", "Show less")),
        h("div.lists", others.map(list))));
    this.markMore();
  }
}
