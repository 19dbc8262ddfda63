// Fields that edit something which exists: they start as it stands, and give only what the person has changed.

import { fill, h } from "../ui/dom.js";
import { same } from "../ui/values.js";

const EMPTIED = { array: [], object: {}, string: "" };

/** It reads as "left out" until it is changed. Emptying it is a change too. */
export function changesOnly(field, schema) {
  const untouched = field.read();
  const emptied = schema.nullable ? null : EMPTIED[schema.type];
  return { ...field, read: () => (same(field.read(), untouched) ? undefined : (field.read() ?? emptied)) };
}

/** A field of whichever thing its `neighbour` has chosen. `standing` gives that thing's value. */
export function followingField({ follows: { neighbour, standing }, ...spec }, field) {
  const node = h("div");
  let chosen = null;
  let inner = null;
  function follow(neighbours) {
    if ((neighbours[neighbour] ?? null) === chosen) return;
    chosen = neighbours[neighbour] ?? null;
    inner = chosen === null ? null : field({ ...spec, value: standing(chosen), editing: true });
    fill(node, inner?.node);
  }
  return { node, follow, read: () => inner?.read() };
}
