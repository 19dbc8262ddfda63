// Names, numbers and times, as people read them.

import { isEmpty } from "./values.js";

const SPELLINGS = { dc: "DC", gm: "GM", ev: "EV" };

/** `max_health`, `iron-will` and `CardBurned` become "Max health", "Iron will" and "Card burned". */
export function labelOf(name) {
  if (/^d\d+$/.test(name)) return name;
  const words = String(name).replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[_ -]/);
  const text = words.map((word) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word)).join(" ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

// Fields whose own names would mean nothing to a player, by name or by the end of their path.
const FIELD_LABELS = {
  entropy: "Your words",
  gm_confirms: "The GM confirms",
  gm_sees_hands: "The GM sees hands",
  id: "Name",
  more_copies: "More copies",
  add_cards: "New cards",
  remove_cards: "Cards to remove",
  moves: "Cards to move",
  "moves.owner": "Whose",
  "moves.count": "Or so many off the top of the deck",
  pay: "Pay with",
  position: "Event",
  q: "Search",
  through: "Through event",
  set: "On the sheet",
  set_table: "On the table",
};

export function fieldLabel(name, path = "") {
  const key = [`${path.split(".").at(-1)}.${name}`, name].find((one) => Object.hasOwn(FIELD_LABELS, one));
  return key ? FIELD_LABELS[key] : labelOf(name);
}

export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

// A formatter is costly to make, and a log uses one on every line.
const numbers = new Intl.NumberFormat("en");
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const figure = (number) => numbers.format(number);

export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const when = (time) => moments.format(new Date(time));

export const day = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

/** "a", "a and b", "a, b and c". */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

const collator = new Intl.Collator(undefined, { numeric: true });

/** Compares named things as people sort them: Łuk before Strike 2, and that before Strike 10. */
export const byName = (a, b) => collator.compare(a.name, b.name);

const readAlike = new Intl.Collator(undefined, { sensitivity: "accent" });

export const isAmong = (name, names) => names.some((other) => !readAlike.compare(name.trim(), other.trim()));

/** The name itself or, if it is taken, the first free one of "Brigand 2", "Brigand 3" and so on. */
export function unusedName(name, taken, numbered = (stem, number) => `${stem} ${number}`) {
  let free = name;
  for (let number = 2; isAmong(free, taken); number++) free = numbered(name, number);
  return free;
}

export const verbOf = (command) => command.split(".").at(-1);

export const characterName = (table, id) => table.characters[id]?.label ?? labelOf(id);

export const gameName = (games, id) => games.find((game) => game.id === id)?.name ?? labelOf(id);

export const memberName = (table, id) => table.members.find((member) => member.id === id)?.name ?? (id === "host" ? "The host" : "A later member");

/** Any value of a sheet or a card, in a few words. */
export function phrase(value) {
  if (Array.isArray(value)) return value.map(phrase).join(", ");
  if (value?.constructor !== Object) return String(value);
  if (value.name) return value.name;
  return Object.entries(value)
    .filter(([, part]) => !isEmpty(part))
    .map(([name, part]) => (part === true ? labelOf(name) : `${labelOf(name)} ${phrase(part)}`))
    .join(", ");
}
