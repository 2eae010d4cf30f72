// Which page is shown, by the address's fragment.

import { build, buildFresh } from "./builder.js";
import { campaign } from "./campaign.js";
import { button, fill, h, kept, labelled, toast, topBar } from "./dom.js";
import { lobby } from "./lobby.js";
import { play } from "./play.js";
import { reference } from "./reference.js";
import { watch } from "./watch.js";

const PAGES = { build, new: buildFresh, game: play, campaign, watch };
let leaving = new AbortController();

async function route() {
  const token = location.hash.match(/^#token=(.+)/);
  if (token) {
    kept.set("token", token[1]);
    history.replaceState(null, "", "#/");
  }
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  for (const each of document.querySelectorAll("dialog")) each.close();
  toast("");
  let content;
  try {
    const [name, ...parts] = location.hash.split("/").slice(1).map(decodeURIComponent);
    const page = location.pathname === "/docs" ? reference : Object.hasOwn(PAGES, name) ? PAGES[name] : lobby;
    content = await page(signal, ...parts);
  } catch (error) {
    content = stopped(error);
  }
  if (!signal.aborted) fill(document.getElementById("page"), content);
}

function stopped(error) {
  const input = h("input", { type: "password", autocomplete: "off" });
  const enter = (event) => {
    event.preventDefault();
    kept.set("token", input.value.trim());
    route();
  };
  const form = h("form.row", { onsubmit: enter }, labelled("Token", input), h("button.primary", "Open the table"));
  return [topBar("", ""), h("main.stopped", h("p", error.message), error.status === 401 ? form : button("", "Try again", route))];
}

addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.status !== undefined) event.preventDefault();
  toast(event.reason?.message ?? "Something went wrong.");
});
route();
