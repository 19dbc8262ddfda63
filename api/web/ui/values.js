// Questions about plain values, as the API gives them.

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export const isEmpty = (value) =>
  value == null || value === false || value === "" || (typeof value === "object" && !Object.keys(value).length);

/** An object with only those entries that pass `keep(name, value)`. */
export const entriesWhere = (object, keep) =>
  Object.fromEntries(Object.entries(object).filter(([name, value]) => keep(name, value)));
