// One value of a form: the control that edits it, and the summary that stands for it in a closed fold.

import { h, select } from "./dom.js";

export function controlFor(form, field, path, more) {
  const given = form.get(path);
  const value = given ?? field.default;
  const isItem = typeof path.at(-1) === "number";
  const put = (now, isTyping) => form.set(path, !isItem && (now === "" || now === field.default) ? undefined : now, isTyping);
  const typed = (read) => ({ oninput: (event) => put(event.target.value && read(event.target.value), true), ...more });
  const usual = field.optional ? [["", "as usual"]] : [];
  const choices = field.enum?.filter((each) => each === value || !field["x-unlisted"]?.includes(each));
  if (choices) return select([...usual, ...choices.map((each) => [each, each.replace(/-/g, " ")])], value ?? "", put, more);
  if (field.type === "boolean" && field.optional)
    return select([...usual, ["true", "yes"], ["false", "no"]], String(value ?? ""), (now) => put(now && now === "true"), more);
  if (field.type === "boolean")
    return h("input", { type: "checkbox", checked: value, onchange: (event) => put(event.target.checked), ...more });
  if (field.type === "array")
    return h("input", { value: given?.join(", "), placeholder: "across, up", ...typed((text) => text.split(/[\s,]+/).filter(Boolean)) });
  if (field.type === "object") {
    const text = typeof given === "string" ? given : Object.entries(given ?? {}).map((pair) => pair.join(": ")).join(", ");
    return h("input", { value: text, placeholder: "name: number, …", ...typed(readPairs) });
  }
  if (field.maxLength > 500) return h("textarea", { rows: 3, value, ...typed(String) });
  // Numbers are sent as typed, so that the scenario's own checks say what is wrong with them.
  const inputmode = field.type === "string" || field.minimum < 0 ? "text" : "decimal";
  const title = field.maximum === undefined ? undefined : `${field.minimum} to ${field.maximum}`;
  return h("input", { value, inputmode, title, autocomplete: "off", placeholder: field.optional ? "as usual" : field.default, ...typed(String) });
}

/** Text that isn't yet "name: number, …" stays as typed, for the scenario's checks to refuse. */
function readPairs(text) {
  const pairs = text.split(",").filter((each) => each.trim()).map((each) => each.match(/^\s*(\S.*?)\s*:\s*([^:\s]+)\s*$/)?.slice(1));
  return pairs.every(Boolean) && new Set(pairs.map(([name]) => name)).size === pairs.length ? Object.fromEntries(pairs) : text;
}

export function summary(value) {
  const told = ([key, each]) =>
    typeof each === "object" ? Array.isArray(each) && each.map((one) => (typeof one === "object" ? summary(one) : one)).join(", ")
    : each === true ? key : /^[\d.-]+$/.test(each) && key !== "count" ? `${key} ${each}` : each;
  return value.name || Object.entries(value).map(told).filter(Boolean).slice(0, 4).join(value.count || value.mount ? " " : " · ").replace(/_/g, " ");
}
