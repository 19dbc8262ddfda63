// The two kinds of button on the table: one that opens a move, and one that sends it. Only the second is filled in.

import { h } from "../ui/dom.js";
import { entriesWhere } from "../ui/values.js";
import { Draft } from "./draft.js";
import { wholePercent } from "./odds.js";
import { keyOf } from "./offers.js";

const twoLines = (label, note) => [h("span", label), note && h("small", note)];

/** The numbers that a choice depends on. */
export function noteOn(decision, { recipe, scene }, body) {
  const asked = recipe.odds?.(scene, body);
  const chance = asked && decision.odds.chance(asked);
  return [recipe.note?.(scene, body), asked && (chance === undefined ? "…" : chance !== null && wholePercent(chance))].filter(Boolean).join(" · ");
}

/** `more` has the value of the draft's final field. A `quiet` button is not the likely choice. */
export function sendButton(decision, draft, { label, more, quiet, note } = {}) {
  const { action, recipe, scene } = draft;
  const key = `${draft.key} ${JSON.stringify(more ?? null)}`;
  const words = label ?? recipe.label?.(scene, draft.body(more)) ?? action.label;
  const numbers = note ?? noteOn(decision, draft, draft.body(more));
  // Words are typed without a redraw, so the body is read as late as can be.
  const typed = () => Object.fromEntries(draft.texts.map((text) => [text, decision.values[text]?.trim() ?? ""]));
  return h(
    "button.move.sends",
    {
      key,
      class: quiet ? "plain" : "primary",
      disabled: !draft.isReady,
      "data-sends": key,
      onclick: () => decision.send(action, draft.body({ ...typed(), ...more })),
    },
    twoLines(words, [numbers, action.needs_approval && !more && "asks the GM"].filter(Boolean).join(" · ")),
  );
}

export function openButton(decision, action, { label = action.label, values, urgent, note } = {}) {
  const key = `${keyOf(decision.scene, action)} ${label}`;
  return h("button.move", { key, class: urgent && "urgent", onclick: () => decision.open(action, values) }, twoLines(label, note));
}

/** Sends at once if `values` leave nothing to choose, and otherwise opens the move. */
export function useButton(decision, action, values, options = {}) {
  const draft = new Draft(decision.scene, action, values);
  const complete = !draft.needsForm && draft.isReady && draft.fields.every((field) => field.name in draft.values);
  return complete ? sendButton(decision, draft, options) : openButton(decision, action, { ...options, values });
}

/** The move's form, for what the table leaves out. It starts with what has been chosen so far. */
export function moreButton(decision, draft) {
  const onclick = () => {
    const chosen = Object.entries(draft.body(entriesWhere(decision.values, (name) => draft.texts.includes(name))));
    decision.openForm({ ...draft.action, fields: Object.fromEntries(chosen.map(([name, value]) => [name, { value }])) });
  };
  return draft.recipe.hasMore && h("button.quiet", { key: "more", onclick }, "More options");
}

/** Shows or hides a list of further buttons. */
export const foldButton = (decision, name) =>
  h("button.move.folds", { key: name, "aria-expanded": decision.unfolded === name, onclick: () => decision.change({ unfolded: decision.unfolded === name ? null : name }) }, name);

export const buttonRow = (...buttons) => buttons.flat(Infinity).some(Boolean) && h("div.move-row", buttons);
