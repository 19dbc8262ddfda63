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

/** An id for a new thing, from its name. */
export function slugOf(name) {
  const plain = name.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
  const words = plain.match(/[a-z0-9]+/g) ?? [...name.trim()].map((letter) => letter.codePointAt(0).toString(16));
  return words.join("-").slice(0, 56);
}

export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

export const figure = (number) => number.toLocaleString("en");

export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const verbOf = (command) => command.split(".").at(-1);

export const characterName = (table, id) => table.characters[id]?.name ?? labelOf(id);

export const gameName = (games, id) => games.find((game) => game.id === id)?.name ?? labelOf(id);

export const memberName = (table, id) => table.members.find((member) => member.id === id)?.name ?? labelOf(id);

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
