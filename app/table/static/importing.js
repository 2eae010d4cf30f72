// Importing rosters, catalogues, Foundry actors and spreadsheets into the GM's library.

import { api } from "./api.js";
import { button, dialog, fill, h, labelled, select, words } from "./dom.js";

export const IMPORTABLE = ".ros,.rosz,.cat,.catz,.gst,.gstz,.json,.jsonl,.csv,.tsv,.txt,.xlsx";
const MAX_MEGABYTES = 5; // in base64, they stay within the server's limit on a request

/** Files may be dropped anywhere on the page, until the signal aborts. */
export function takeDrops(signal, onfiles) {
  const mark = (isOver) => document.body.classList.toggle("dropping", isOver);
  const listen = (name, then) => addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    then(event);
  }, { signal });
  listen("dragover", () => mark(true));
  listen("dragleave", (event) => event.relatedTarget || mark(false));
  listen("drop", (event) => {
    mark(false);
    if (event.dataTransfer.files.length) onfiles([...event.dataTransfer.files]);
  });
  signal.addEventListener("abort", () => mark(false));
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name}: can't be read. If it is a folder, drop the files in it.`));
    reader.readAsDataURL(file);
  });
}

const USUAL = { hint: "Choose Build one or Set up, and you will find it in the lists.", text: "Done" };

/** `next` is what follows once they are in the library: a `hint`, and a button's `text` and `then`. */
export async function importFiles(files, games, next = USUAL) {
  const body = h("div.body.imported");
  const box = dialog(".medium", `Import ${files.length > 1 ? `${files.length} files` : files[0].name}`, body);
  const chosen = { game: null };
  const send = async (more = {}) => {
    fill(body, h("p.hint", "Reading…"));
    try {
      if (files.reduce((sum, each) => sum + each.size, 0) > MAX_MEGABYTES * 2 ** 20) {
        throw new Error(`That is over the table's limit of ${MAX_MEGABYTES} MB. Import fewer files, zipped ones, or use voidmind import.`);
      }
      const asked = { files: await Promise.all(files.map(encoded)), ...chosen, ...more };
      const report = await api("/imports", asked, { label: "Importing" });
      fill(body, report.stored ? stored(report, box, next) : taken(report, send), contents(report, games), notes(report));
    } catch (error) {
      const options = [["", "Choose a game"], ...games.map((each) => [each.name, each.title])];
      const again = select(options, "", (game) => send(Object.assign(chosen, { game: game || null })));
      fill(body, h("p.problem", { role: "alert" }, error.message), error.message.includes("--game") && labelled("Game", again));
    }
  };
  await send();
}

const stored = ({ name, file }, box, { hint, text, then }) => h("div.row",
  h("p", { role: "status" }, h("strong", name), ` is in your library, as ${file}. ${hint}`),
  button(".primary", text, () => (box.close(), then?.({ file }))));

function taken({ name, file }, send) {
  const input = h("input", { value: `${name.slice(0, 57)} 2`, required: "", maxlength: 60 });
  const rename = (event) => {
    event.preventDefault();
    send({ name: input.value });
  };
  return [
    h("p.doubt", { role: "alert" }, `Nothing is stored yet: your library already has a different ${file}.`),
    h("form.row", { onsubmit: rename }, labelled("Another name", input), h("button.primary", "Keep both"),
      button("", "Replace the old one", () => send({ name, replace: true }))),
  ];
}

const contents = (report, games) => Object.entries(report.games).map(([game, lists]) => [
  h("h3", games.find((each) => each.name === game)?.title ?? game),
  Object.entries(lists).map(([key, names]) =>
    h("details", { open: names.length <= 12 }, h("summary", `${words(key)} (${names.length})`), h("p.hint", names.join(" · ")))),
]);

function notes(report) {
  const item = (note) => {
    const [, subject, rest] = note.match(/^(.{1,90}?): (.*)/) ?? [];
    return h("li", subject ? [h("strong", subject), `: ${rest}`] : note);
  };
  return report.notes.length > 0 && [h("h3", "Left out, changed or guessed"), h("ul", report.notes.map(item))];
}
