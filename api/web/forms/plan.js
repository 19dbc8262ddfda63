// What a form for a legal action asks, and what it starts with.
//
// An action's example only proves that the action is legal. Its cards, targets and words are nobody's choice, so a form
// starts without them. A ready-made character is the exception: there the example is what the person chose.

import { entriesWhere, same } from "../ui/values.js";
import { isId, isOfCards, narrowed } from "./schema.js";

export const NEVER_ASKED = ["expected_position", "drawn", "rolled"];

export const addsCharacter = (action) => Boolean(action.example.id) && !action.choices.id;

/** Gives the starting `values`, the names of the fields that are `asked` or `folded` away, and more of each field's spec
 * in `fields`. The other values are settled. `preset` has those that the person has chosen already, as by tapping a card. */
export function planOf(action, preset = {}) {
  const { schema, choices, asks } = action;
  const values = entriesWhere(action.example, (name) => !NEVER_ASKED.includes(name));
  const plan = { values, asked: [], folded: [], fields: {} };
  const isSample = (name) => name in values && !addsCharacter(action) && !action.editing;
  for (const name of Object.keys(schema.properties).filter((one) => !NEVER_ASKED.includes(one) && !action.settled?.includes(one))) {
    const kind = narrowed(schema.properties[name]);
    const many = kind.type === "array";
    const choice = choices[name];
    const ask = () => plan[action.folded?.includes(name) ? "folded" : "asked"].push(name);
    if (name in preset) {
      values[name] = many ? [preset[name]] : preset[name];
      if (many && choice.max !== 1) ask();
    } else if (choice) {
      const forced = name in values && choice.options.length <= (many ? (choice.min ?? 0) : 1);
      if (!forced && isSample(name)) unpick(plan, name, kind, choice);
      // A card is shown before it is spent, even if there is no other.
      if (!forced || isOfCards(kind)) ask();
    } else if (asks.includes(name) || Object.keys(choices).some((path) => path.startsWith(`${name}.`))) {
      if (isSample(name)) blank(plan, name, kind);
      ask();
    } else if (!isSettled(name, kind, name in values, schema.required.includes(name))) plan.folded.push(name);
  }
  // Cards come first, so as not to be out of sight at the foot of a form. A reason follows what it is the reason for.
  const offersCards = (name) => Boolean(choices[name]?.options[0]?.owner);
  plan.asked.sort((a, b) => offersCards(b) - offersCards(a) || (a === "reason") - (b === "reason"));
  return plan;
}

function unpick({ values, fields }, name, kind, { options }) {
  const everyone = kind.type === "array" && !isOfCards(kind) && values[name].length === options.length;
  if (everyone || same(values[name], kind.default)) return;
  delete values[name];
  if (name !== "character") fields[name] = { required: true };
}

/** A number stays, as somewhere to step from. A text becomes a placeholder. */
function blank({ values, fields }, name, kind) {
  const sample = values[name];
  if (typeof sample === "number") return;
  delete values[name];
  if (Array.isArray(sample)) fields[name] = { blankRow: true };
  else if (kind.properties) values[name] = {};
  else if (typeof sample === "string" && !kind.enum && !kind.format) fields[name] = { placeholder: sample, ...(name === "name" && { required: true }) };
}

function isSettled(name, kind, given, required) {
  if (name === "id") return true;
  // An action offers the cards that it can use, so a field of cards with no choices has no use now.
  if (isOfCards(kind) && name !== "add_cards") return true;
  return given && Boolean(isId(kind) || kind.format || (required && kind.enum));
}
