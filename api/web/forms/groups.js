// Fields made of fields: objects, lists and free named values. Each is given `field`, to make its parts with.

import { newKey } from "../client/keys.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/refusal.js";
import { isEmpty } from "../ui/values.js";
import { booleanField, hintOf } from "./scalars.js";
import { isBlank, titleOf } from "./schema.js";

// An object with more optional values than this starts with none, and has a menu to add them from.
const MOST_BLANKS = 4;

const announce = (node) => node.dispatchEvent(new Event("change", { bubbles: true }));

export function fieldsOfProperties(spec, field, names) {
  const { schema, path, value, source, blank, editing } = spec;
  const fields = new Map();
  const read = () =>
    Object.fromEntries([...fields].map(([name, one]) => [name, one.read()]).filter(([, given]) => given !== undefined));
  const add = (name) => {
    const required = schema.required.includes(name);
    const inner = { schema: schema.properties[name], path: path ? `${path}.${name}` : name, value: value?.[name] };
    return fields.set(name, field({ ...inner, label: titleOf(schema, name, path), required, source, blank, editing, ...spec.fields?.[name] })).get(name);
  };
  names.forEach(add);
  const follow = guarded(() => Promise.all([...fields.values()].map((one) => one.follow?.({ ...value, ...read() }))));
  follow();
  return { nodesOf: (some) => some.map((name) => fields.get(name).node), add, read, follow };
}

export function objectField(spec, field) {
  const { schema, label, value, required } = spec;
  const madeId = "id" in schema.properties && "name" in schema.properties;
  const names = Object.keys(schema.properties).filter((name) => !(madeId && name === "id"));
  if (!names.length) return { node: null, read: () => undefined };
  const blank = (name) => isBlank(schema, name);
  const sparse = names.length > MOST_BLANKS && names.every(blank);
  const shown = sparse ? names.filter((name) => value?.[name] != null) : names;
  const fields = fieldsOfProperties({ ...spec, blank: names.every(blank) ? "No change" : undefined }, field, shown);
  const grid = h("fieldset.fields", { onchange: fields.follow }, fields.nodesOf(shown));
  // An optional object that is all or nothing, such as a Challenge, is switched on first.
  const toggle = !required && !spec.editing && (schema.required.length || (schema.nullable && !names.every(blank))) && booleanField({ schema: {}, label, value: value != null });
  if (toggle) {
    toggle.input.onchange = () => (grid.hidden = grid.disabled = !toggle.read());
    toggle.input.onchange();
  }
  // The server makes an id from the name wherever it can. Elsewhere any new one will do.
  const newId = schema.required.includes("id") && newKey();
  const read = () => {
    const given = fields.read();
    if (toggle && !toggle.read()) return undefined;
    const id = madeId && !spec.editing && (value?.id ?? newId);
    return Object.keys(given).length || (required && !spec.editing) ? { ...given, ...(id && { id }) } : undefined;
  };
  const rest = names.filter((name) => !shown.includes(name));
  const adder = rest.length > 0 && propertyMenu(spec, rest, shown.length ? "Also set…" : "Choose…", (name) => grid.append(fields.add(name).node));
  const node = h("fieldset.group", toggle ? toggle.node : !spec.folded && h("legend.label", label), grid, adder);
  return { node: spec.folded ? h("details.fold", h("summary", label), node) : node, read };
}

function propertyMenu({ schema, label }, names, prompt, add) {
  const onchange = () => {
    add(menu.value);
    menu.selectedOptions[0].remove();
    menu.value = "";
    menu.options[0].text = "Also set…";
  };
  const options = names.map((name) => h("option", { value: name }, titleOf(schema, name)));
  const menu = h("select.adder", { "aria-label": `Add to ${label}`, onchange }, h("option", { value: "" }, prompt), options);
  return menu;
}

function rowsField({ schema, label, blankRow }, values, makeRow) {
  const rows = new Set();
  const list = h("div.rows");
  const more = h("button.quiet", { "aria-label": `Add to ${label}`, onclick: () => add(undefined).querySelector("input, select")?.focus() }, "+ Add");
  const fixed = schema.minItems && schema.minItems === schema.maxItems;
  function add(value) {
    const row = makeRow(value, rows.size + 1);
    const onclick = () => {
      rows.delete(row);
      node.remove();
      more.hidden = false;
      more.focus();
      announce(list);
    };
    const node = h("div.row", row.node, !fixed && h("button.bare", { "aria-label": `Remove from ${label}`, onclick }, icon("close")));
    rows.add(row);
    list.append(node);
    more.hidden = rows.size >= schema.maxItems;
    // Rows now lie between the button and its heading.
    more.textContent = `+ Add to ${label}`;
    return node;
  }
  values.forEach(add);
  while (rows.size < Math.max(schema.minItems ?? 0, blankRow ? 1 : 0)) add(undefined);
  return {
    node: h("fieldset.field", h("legend.label", label), hintOf(schema), list, more),
    read: () => [...rows].map((row) => row.read()).filter((given) => given !== undefined && !(given.constructor === Object && isEmpty(given))),
  };
}

export function listField(spec, field) {
  const values = [spec.value ?? []].flat();
  // A list that may be left out still shows its least number of rows, and they may all stay blank.
  const spare = spec.required || values.length ? 0 : (spec.schema.minItems ?? 0);
  const rows = rowsField(spec, values, (value, number) =>
    field({ ...spec, schema: spec.schema.items, label: `${spec.label} ${number}`, value, placeholder: undefined, blankRow: false, required: number > spare }),
  );
  return { node: rows.node, read: () => (rows.read().length || values.length || spec.required ? rows.read() : undefined) };
}

export function mapField(spec, field) {
  const { propertyNames: name, additionalProperties: value } = spec.schema;
  const pair = { type: "object", properties: { name, value }, required: ["name", "value"] };
  const pairs = Object.entries(spec.value ?? {}).map((entry) => ({ name: entry[0], value: entry[1] }));
  const list = listField({ ...spec, schema: { items: pair, description: spec.schema.description }, value: pairs }, field);
  return { node: list.node, read: () => list.read() && Object.fromEntries(list.read().map((one) => [one.name, one.value])) };
}
