// Questions about a JSON Schema.

/** A schema without its null, and as a list if it may be one. */
export function narrowed(schema) {
  if (!schema.anyOf) return schema;
  const { anyOf, ...outer } = schema;
  const kinds = anyOf.filter((kind) => kind.type !== "null");
  const only = kinds.length === 1 ? kinds[0] : kinds.find((kind) => kind.type === "array");
  const nullable = kinds.length < anyOf.length;
  return only ? { ...narrowed(only), ...outer, nullable } : { ...outer, anyOf: kinds, nullable };
}
