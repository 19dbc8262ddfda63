// A move being filled in: its options as things to switch on, and its last choice as the buttons that send it.

import { cardLabel, faceOf } from "../table/card.js";
import { h } from "../ui/dom.js";
import { labelOf } from "../ui/words.js";
import { buttonRow, noteOn, sendButton } from "./move-buttons.js";

const OTHERS = "Someone else";

function amountOf({ many, min = 0, max, options }) {
  if (!many) return "a card";
  if (min === max) return min === 1 ? "a card" : `${min} cards`;
  return max >= options.length ? "any cards" : `up to ${max === 1 ? "one card" : `${max} cards`}`;
}

const tally = (draft, field) => field.max > 1 && ` (${draft.picked(field).length} selected)`;

function handField(draft, field) {
  const done = !draft.missing.includes(field);
  const picked = draft.picked(field).map((id) => field.options.find(({ value }) => value === id).label);
  const what = done && picked.length ? `Selected ${field.purpose ?? "for it"}: ${picked.join(", ")}.` : [`Select ${amountOf(field)} from your hand ${field.purpose ?? "for it"}.`, tally(draft, field)];
  return h("p.instruction", { key: field.name, class: done && "done" }, what);
}

function cardsField(decision, draft, field) {
  const picked = draft.picked(field);
  const cards = field.options.map(({ value, label, owner }) => faceOf(draft.scene.table, owner, { id: value, name: label }));
  const option = (card) =>
    h(
      "button.pick.real-card",
      { key: card.id, class: card.suit && `suit-${card.suit}`, "aria-pressed": picked.includes(card.id), onclick: () => decision.change({ values: draft.toggled(field, card.id) }) },
      cardLabel(card),
      card.die && h("small", card.die),
      field.ordered && picked.includes(card.id) && h("span.flag", picked.indexOf(card.id) + 1),
    );
  const latest = cards.find(({ id }) => id === picked.at(-1));
  const suggest = () => decision.change({ values: { ...draft.values, [field.name]: draft.action.example[field.name] } });
  return h(
    "div.card-field",
    { key: field.name, role: "group", "aria-label": field.label ?? labelOf(field.name) },
    (field.many || !latest) && h("p.instruction", field.label ?? `Select ${amountOf(field)}.`, !field.ordered && tally(draft, field), field.min > 1 && !field.ordered && h("button.quiet", { onclick: suggest }, "Select for me")),
    h("div.picks", (field.many || !latest ? cards : [latest]).map(option), latest?.text && h("span.instruction.muted", latest.text)),
  );
}

function optionsField(decision, draft, field) {
  const picked = draft.picked(field);
  const option = ({ value, label, note }) => {
    const numbers = field.withOdds ? noteOn(decision, draft, draft.body({ [field.name]: value })) : note;
    const onclick = () => decision.change({ values: draft.toggled(field, value) });
    return h("button.pick", { key: value, "aria-pressed": picked.includes(value), onclick }, h("span", label), numbers && h("small", numbers));
  };
  const options = field.options.filter(({ value }) => value !== null && value !== false);
  const label = field.label ?? labelOf(field.name);
  return h("div.option-field", { key: field.name, class: field.layout, role: "group", "aria-label": label }, options[0]?.label !== label && h("span.field-name", label), h("div.picks", options.map(option)));
}

function textField(decision, draft, name) {
  const oninput = ({ target }) => (decision.values = { ...decision.values, [name]: target.value });
  const { maxLength } = draft.scene.campaign.command(draft.action.command).schema.properties[name];
  const label = labelOf(name);
  return h("input.words", { key: draft.key + name, "aria-label": label, placeholder: `${label}, if you like`, value: draft.values[name], maxlength: maxLength, autocomplete: "off", oninput });
}

function finalButtons(decision, draft, tools) {
  const { final, recipe, scene, action } = draft;
  const likely = final.options.filter((option) => recipe.isLikely?.(scene, action, option.value) ?? true);
  const folded = likely.length > 0 && likely.length < final.options.length && decision.unfolded !== OTHERS;
  const title = recipe.finalTitle?.(scene, action) ?? action.label;
  const button = ({ value, label }) => {
    const words = value in scene.table.characters ? scene.name(value) : label;
    return sendButton(decision, draft, { label: [h("span.spoken", `${title} `), words], more: { [final.name]: value }, quiet: !likely.some((one) => one.value === value) });
  };
  return h(
    "div.final",
    { key: draft.key, role: "group", "aria-label": title },
    h("header", h("p.eyebrow", title, action.needs_approval && " (asks the GM)"), folded && h("button.quiet", { onclick: () => decision.change({ unfolded: OTHERS }) }, OTHERS), tools),
    h(
      "div.targets",
      { class: typeof final.options[0].value === "number" && "numbers" },
      likely.map(button),
      !folded && final.options.filter((option) => !likely.includes(option)).map(button),
    ),
  );
}

/** `beside` are more buttons, for a row beneath, and `tools` for the heading of its last choice.
 * `given` names a field that needs no showing. */
export function draftView(decision, draft, { given, beside, tools } = {}) {
  const shown = draft.fields.filter((field) => field !== draft.final && field.name !== given && !draft.isForced(field) && field.options.some(({ value }) => value !== null));
  const view = (field) => (field.fromHand ? handField(draft, field) : (field.ofCards ? cardsField : optionsField)(decision, draft, field));
  // Until its own cards are picked, they are all there is to decide.
  const first = shown.find((field) => field.ofCards && !field.fromHand && !field.many && draft.missing.includes(field));
  if (first) return view(first);
  const words = draft.texts.map((name) => textField(decision, draft, name));
  return [
    shown.length > 0 && h("div.draft-fields", shown.map(view)),
    draft.final ? [words, finalButtons(decision, draft, tools)] : h("div.move-row.sending", words, sendButton(decision, draft)),
    buttonRow(beside),
  ];
}
