// Building the page. Text always goes in as text; only the server's pictures are parsed.

const PROPERTIES = new Set(["value", "checked", "selected", "disabled", "open", "hidden"]);

/** h("button.primary", {onclick}, "Play"). Children that are false, null or "" are left out. */
export function h(selector, ...rest) {
  const [name, ...classes] = selector.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  node.append(...present(rest));
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value === undefined || value === null) continue;
    else if (PROPERTIES.has(key)) node[key] = value;
    else node.setAttribute(key, value);
  }
  return node;
}

const present = (children) => children.flat(Infinity).filter((each) => each && each !== true);

/** Replace a node's children, keeping the keyboard on whatever has the same data-id. */
export const fill = (node, ...children) => keepingFocus(node, () => node.replaceChildren(...present(children)));

/** As fill, but children that read the same are left in place, which saves laying them out. */
export function refill(node, children) {
  return keepingFocus(node, () => {
    while (node.children.length > children.length) node.lastChild.remove();
    children.forEach((child, n) => {
      if (!node.children[n]) node.append(child);
      else if (!node.children[n].isEqualNode(child)) node.children[n].replaceWith(child);
    });
  });
}

function keepingFocus(node, change) {
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.id;
  change();
  if (focused) node.querySelector(`[data-id="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  return node;
}

export function button(selector, text, onclick, more = {}) {
  return h(`button${selector}`, { type: "button", onclick, "data-id": text, ...more }, text);
}

/** Options are [value, text]. */
export function select(options, value, onchange, more = {}) {
  const items = options.map(([each, text]) => h("option", { value: each }, text));
  return h("select", { value, onchange: (event) => onchange(event.target.value), ...more }, items);
}

export const labelled = (text, control) => h("label.field", h("span", text), control);

export function svgFrom(text, label) {
  const svg = document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
  if (label) svg.setAttribute("role", "img");
  svg.setAttribute(label ? "aria-label" : "aria-hidden", label ?? "true");
  return svg;
}

export const shapesFrom = (text) => svgFrom(`<g xmlns="http://www.w3.org/2000/svg">${text}</g>`);

/** Where a pointer is, in a picture's own units. */
export function pointIn(svg, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [x, y];
}

export function dialog(selector, title, ...children) {
  const close = button(".quiet", "✕", () => box.close(), { "aria-label": "Close" });
  const box = h(`dialog${selector}`, { "aria-label": title, onclose: () => box.remove() },
    h("header", h("h2", title), close), children);
  document.body.append(box);
  box.showModal();
  // Whatever was shown last is on top, and notices must be.
  const notices = document.getElementById("notices");
  for (const shown of [false, true]) notices.togglePopover?.(shown);
  return box;
}

let fading;
export function toast(message) {
  const place = document.getElementById("toast");
  fill(place, message && h("p", { onclick: () => toast("") }, message));
  clearTimeout(fading);
  if (message) fading = setTimeout(() => toast(""), 7000);
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function filePicker(text, accept, onfile, more = {}) {
  const input = h("input", { type: "file", accept, hidden: true, "aria-label": text, ...more });
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) onfile(...files);
  });
  return [button("", text, () => input.click()), input];
}

export function topBar(title, subtitle, ...tools) {
  document.title = title ? `${title} · Voidmind` : "Voidmind";
  const home = h("a.brand", { href: "/#/", "aria-label": "Voidmind: all games" },
    h("img", { src: "/static/icon.svg", alt: "" }), h("span", "Voidmind"));
  return h("header.top", home, h("h1", { title: spaced(title) }, spaced(title), h("small", subtitle !== title && subtitle)), h("nav", { "aria-label": "Tools" }, tools));
}

export const capital = (text) => (text === "npc" ? "NPC" : text.charAt(0).toUpperCase() + text.slice(1));
/** The rules spell that side as files do. */
export const sentence = (text) => capital(text.replace(/(^|: |for )npc(?=[.:])/, "$1NPC"));
export const words = (key) => capital(String(key).replace(/[_-]/g, " ").replace(/\bnpc\b/, "NPC").replace(/([a-z])(\d)/, "$1 $2"));
/** A shipped scenario's name, such as "last-stand", as a title. */
export const spaced = (name) => (/^[a-z-]+$/.test(name) ? words(name) : name);
export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;
export const sideMark = (side, text = "") => h(`span.tag.side${side}${text ? "" : ".dot"}`, text);

export function meter(share, kind = "") {
  const filled = h("span");
  filled.style.width = percent(Math.min(1, Math.max(0, share)), 1);
  return h(`span.meter${kind}`, { "aria-hidden": "true" }, filled);
}

/** localStorage. What a browser refuses to store lasts as long as the page. */
export const kept = {
  memory: new Map(),
  get(key) {
    return this.memory.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(key))) ?? undefined;
  },
  /** Whether it will outlast the page. */
  set(key, value) {
    const isStored = attempt(() => (localStorage.setItem(key, JSON.stringify(value)), true)) ?? false;
    if (isStored) this.memory.delete(key);
    else this.memory.set(key, value);
    return isStored;
  },
  remove(key) {
    this.memory.delete(key);
    attempt(() => localStorage.removeItem(key));
  },
  keys(prefix) {
    return [...new Set([...this.memory.keys(), ...(attempt(() => Object.keys(localStorage)) ?? [])])].filter((key) => key.startsWith(prefix));
  },
};

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
