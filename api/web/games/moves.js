// A recipe says how one command is made on the live table. A command needs none: its offer's choices are enough.
//
//   fields      (scene, action) => choices to add or replace. Besides `options`, `min` and `max`, one may have a `label`,
//               a `purpose` (for cards from the hand), a `layout`, and `optional`, `ordered` or `withOdds`
//   start       (scene, action) => values that are chosen at first, in plain sight
//   lacks       (values) => whether they are only half of something
//   finish      (body, action) => the body to send, where `fields` added some of the page's own
//   final       the field whose options send the move, by default a character `target`. `finalTitle` heads them,
//               and `isLikely` (scene, action, value) says which to show first
//   label, note (scene, body) => the words and the numbers on a button that sends it
//   odds        (scene, body) => the query whose chance goes there too
//   summary     (scene, action) => the numbers on the button that opens it
//   about       (scene, action) => what it acts on, if its body does not say. A move is dropped when this changes
//   isStanding  (scene, action) => whether it is laid out with no tap, as the likeliest move
//   opener      {field, label}: one button opens it for each value of that field
//   underCard   (scene, card) => {label, note} of a button beneath each card that it could use
//   cue         (scene, action) => what to say of selecting a card for it
//   lesson      (body) => the word of the look's `lessons` that it teaches, before a card is selected if `taughtAhead`
//   isQuiet     (scene, action) => whether it is an unlikely step, and `sharedByOwner` whether one does for all units
//   isMinor     (action) => whether it is seldom wanted, and so goes in the last row
//   endsTurn    it is the step that goes after a turn's other moves
//   hasMore     its form has fields that the table leaves out
//   then        (scene, body) => an offer to send straight after it

import { labelOf } from "../ui/words.js";

export const sheetOf = (scene, id) => scene.table.characters[id].sheet;

export const numbers = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => ({ value: first + index, label: String(first + index) }));

/** A breakdown, such as "Q♣ 12 + Resonance 3". */
export const sumOf = (parts) => parts.map(({ label, amount }, index) => `${index ? (amount < 0 ? " − " : " + ") : ""}${label} ${index ? Math.abs(amount) : amount}`).join("");

/** The GM's `harm` and `heal` of a value that has a maximum. */
export function harmAndHeal(track) {
  const recipe = (sign, title) => ({
    final: "amount",
    hasMore: true,
    fields: () => ({ amount: { options: numbers(1, 12) } }),
    finalTitle: () => title,
    summary: (scene, { character }) => `${labelOf(track)} ${sheetOf(scene, character)[track]}`,
    note(scene, { character, amount }) {
      const sheet = sheetOf(scene, character);
      return `to ${Math.max(0, Math.min(sheet[`max_${track}`], sheet[track] + sign * amount))}`;
    },
  });
  return { harm: recipe(-1, "Harm by"), heal: recipe(1, "Heal by") };
}
