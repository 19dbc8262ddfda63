// Questions about a JSON Schema.

import { fieldLabel } from "../ui/words.js";

/** A schema without its null, and as a list if it may be one. */
export function narrowed(schema) {
  if (!schema.anyOf) return schema;
  const { anyOf, ...outer } = schema;
  const kinds = anyOf.filter((kind) => kind.type !== "null");
  const only = kinds.length === 1 ? kinds[0] : kinds.find((kind) => kind.type === "array");
  const nullable = kinds.length < anyOf.length;
  return only ? { ...narrowed(only), ...outer, nullable } : { ...outer, anyOf: kinds, nullable };
}

/** What a property is called: the title that its game gave it, or else words made from its name. */
export const titleOf = (schema, name, path) => narrowed(schema.properties[name]).title ?? fieldLabel(name, path);

/** Whether a property may be left out, and then has no value at all. */
export const isBlank = (schema, name) => !schema.required.includes(name) && narrowed(schema.properties[name]).default === undefined;

/** Whether an object names only what is to change, as against replacing the old one whole. */
export const isPatch = (schema) => Boolean(schema.properties) && Object.keys(schema.properties).every((name) => isBlank(schema, name));

export const isOfCards = (schema) => (narrowed(schema).items ?? narrowed(schema)).format === "card";

export const isId = (schema) => Boolean(schema["x-refers-to"] ?? schema.pattern?.startsWith("^[a-z0-9]"));
