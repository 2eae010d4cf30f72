// The players' view, which follows a game and can change nothing.

import { api, repeat } from "./api.js";
import { BoardView } from "./board.js";
import { cardList } from "./cards.js";
import { capital, fill, h, sentence, spaced } from "./dom.js";
import { MissionPanel } from "./mission.js";
import { Log } from "./story.js";

export async function watch(signal, id, key) {
  const [title, heading, standing, offline] = ["h1", "p.heading", "p.standing", "p.problem.offline"].map((each) => h(each));
  const [board, cards, log] = [new BoardView(), h("section.cards", { "aria-label": "Forces" }), new Log(() => {})];
  const mission = new MissionPanel();
  let known = "";
  const look = async () => {
    const view = await api(`/watch/${encodeURIComponent(id)}?${new URLSearchParams({ key, known })}`);
    fill(offline);
    if (!view) return;
    known = view.stamp;
    document.title = `${view.scene.name} · Players' view`;
    fill(title, spaced(view.scene.name), h("small", `${view.scene.title} · view of the ${capital(view.side)} side`));
    fill(heading, view.scene.heading);
    fill(standing, `${sentence(view.standing)} ${view.scene.outcome}`.trim());
    mission.show(view.scene);
    board.show(view.scene, new Set());
    fill(cards, cardList(view.scene.cards));
    log.show(view.log);
  };
  await look();
  repeat(500, signal, () => look().catch((error) => fill(offline, `${error.message} Still trying…`)));
  return [
    h("header.top", h("span.brand", h("img", { src: "/static/icon.svg", alt: "" })), title),
    h("main.play.watch", h("section.stage", { "aria-label": "Board" }, offline, heading, h("div.scene", mission.node, board.node), standing), cards, log.node),
  ];
}
