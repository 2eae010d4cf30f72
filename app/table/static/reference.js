// The API's reference at /docs, read from its OpenAPI description.

import { h, topBar } from "./dom.js";

const prose = (text = "") => text.split("`").map((part, n) => (n % 2 ? h("code", part) : part));

export async function reference() {
  const { info, paths, components } = await (await fetch("/openapi.json")).json();
  const named = (schema) => schema?.$ref && components.schemas[schema.$ref.split("/").at(-1)];
  const typeOf = (schema) =>
    named(schema)?.enum ? typeOf(named(schema))
    : schema.$ref ? named(schema).title
    : schema.anyOf?.map(typeOf).join(" or ") ?? schema.enum?.join(" | ") ?? (schema.items ? `list of ${typeOf(schema.items)}` : schema.type ?? "anything");
  const rows = (title, fields) => fields.length && [h("h3", title), h("table", fields.map(([key, schema]) =>
    h("tr", h("td", h("code", key)), h("td", typeOf(schema)),
      h("td", prose(schema.description), schema.maximum && ` At most ${schema.maximum}.`, "default" in schema && ` Default: ${JSON.stringify(schema.default)}.`))))];
  const keysOf = (part) => {
    const schema = part?.content?.["application/json"]?.schema;
    return Object.entries((named(schema) ?? named(schema?.items))?.properties ?? {});
  };
  const route = (path, method, { description, parameters = [], requestBody, responses }) =>
    h("details.fold", h("summary", h("code", `${method.toUpperCase()} ${path}`), h("small", prose(description))),
      h("div.inside", rows("In the address", parameters.map((each) => [each.name, each.schema])),
        rows("Takes", keysOf(requestBody)), rows("Gives", keysOf(responses[200]))));
  return [
    topBar("JSON API", `version ${info.version}`, h("a.button", { href: "/openapi.json" }, "openapi.json")),
    h("main.lobby.reference", h("p", prose(info.description)),
      Object.entries(paths).map(([path, methods]) => Object.entries(methods).map(([method, about]) => route(path, method, about))),
      h("details.fold", h("summary", h("strong", "The types named above")),
        h("div.inside", Object.entries(components.schemas).map(([name, { properties = {} }]) => rows(name, Object.entries(properties)))))),
  ];
}
