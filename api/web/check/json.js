// JSON as it is hashed, and the spellings that JSON.parse would let pass.

export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** The canonical JSON of RFC 8785. */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

const withoutStrings = (text) => text.replace(/\\./g, "").replace(/"[^"]*"/g, "");

const keyCount = (bare) => bare.split(":").length;

/** Why two programs could read different things from `text`, which was parsed as `value`. Null if they could not. */
export function ambiguity(text, value) {
  const plain = canonical(value);
  if (plain === text) return null;
  const bare = withoutStrings(text);
  if (keyCount(bare) !== keyCount(withoutStrings(plain))) return "gives two values for one key";
  const respelled = bare.match(/-?\d[\d.eE+-]*/g)?.find((number) => number !== String(Number(number)));
  return respelled ? `spells a number as ${respelled.slice(0, 30)}` : null;
}
