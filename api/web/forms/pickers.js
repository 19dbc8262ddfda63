// Fields whose values are picked: cards as cards, and anything else as chips or a menu.

import { cardFace, isPlayingCard, RANKS, spokenName, suitSymbol } from "../table/card.js";
import { fill, h } from "../ui/dom.js";
import { hintOf } from "./scalars.js";

const MOST_CHIPS = 7;
const MOST_FACES = 8;
let groups = 0;

/** `choice` is `{options, min, max, optional}`, where an option may have a `card`. With `menu` it is never chips, and an option may have a `group`.
 * Or it has `load`, which gives the options for the values of the field's neighbours, or null while those are incomplete. */
export function pickerField(spec, choice) {
  if (choice.load) return dependentField(spec, choice.load);
  if (spec.schema.type === "array") return chips(spec, choice.options, choice.min ?? spec.schema.minItems ?? 0, choice.max ?? Infinity);
  const { options } = choice;
  const mayLeave = !spec.required && (spec.value == null || spec.optional || choice.optional) && !options.some(({ value }) => value === null);
  if (mayLeave && !options.length) return { node: null, read: () => undefined };
  const all = mayLeave ? [{ value: undefined, label: spec.blank ?? "None" }, ...options] : options;
  // What must be picked starts unpicked, even if one of its options is "nobody".
  const unpicked = spec.required && spec.value === undefined;
  const value = unpicked ? undefined : all.find((option) => (option.value ?? null) === (spec.value ?? null))?.value;
  const cards = options.some((option) => option.card);
  const wordy = all.some(({ label }) => label.length > 40) || (all.length > MOST_CHIPS && all.some(({ label }) => label.length > 3));
  if (choice.menu || (wordy && !cards)) return menu({ ...spec, value }, unpicked ? [{ value: undefined, label: "Choose…" }, ...all] : all);
  const { node, read } = chips({ ...spec, value: [value] }, all, 1, 1, "radio");
  return { node, read: () => read()[0] };
}

function menu({ schema, label, value, required }, options) {
  const item = (option) => h("option", { value: option.value === undefined ? "" : options.indexOf(option), selected: option.value === value }, option.label);
  const items = (group) => options.filter((option) => option.group === group).map(item);
  const headings = [...new Set(options.map(({ group }) => group))];
  const select = h("select", { required }, headings.map((group) => (group ? h("optgroup", { label: group }, items(group)) : items(group))));
  return {
    node: h("div.field", h("label.field", h("span.label", label), select), hintOf(schema)),
    read: () => options[select.value]?.value,
  };
}

function face({ card, label, look }, asFaces) {
  if (card && asFaces) return cardFace(card, look);
  if (!card || !isPlayingCard(card)) return h("span.chip", label);
  return h("span.chip.index", { class: `suit-${card.suit}` }, card.rank, suitSymbol(card.suit));
}

/** Values are read in the order in which they were picked. One that is unpicked leaves its place for the next. */
function chips({ schema, path, label, value, required }, options, min, max, type = "checkbox") {
  const places = (value ?? []).flatMap((one) => options.find((option) => option.value === one) ?? []);
  const picks = () => places.filter(Boolean);
  const ordered = path?.endsWith("order");
  const group = `picker-${++groups}`;
  const cards = options.filter((option) => option.card);
  const asFaces = cards.length <= MOST_FACES;
  const bySuit = !asFaces && cards.length === options.length && cards.every((option) => isPlayingCard(option.card));
  const items = options.map((option) => {
    const onchange = () => {
      const full = input.checked && max > 1 && picks().length >= max;
      if (!input.checked) places[places.indexOf(option)] = null;
      else if (max === 1) places[0] = option;
      else if (!full) places[places.includes(null) ? places.indexOf(null) : places.length] = option;
      show();
      warning.textContent = full ? `That would be more than ${max}. First tap the one to take back.` : "";
    };
    const input = h("input.unseen", { type, name: group, onchange, "aria-label": option.card && spokenName(option.card) });
    const order = h("span.flag", { "aria-hidden": true });
    return { option, input, order, node: h("label.option", input, face(option, asFaces), (option.card || ordered) && order) };
  });
  const amount = min === max ? `${min}` : max < options.length ? `${min} to ${max}` : min ? `at least ${min}` : "any";
  const tally = h("span.muted");
  const warning = h("p.notice", { role: "status" });
  function show() {
    const picked = picks();
    for (const { option, input, order } of items) {
      input.checked = picked.includes(option);
      order.textContent = !input.checked ? "" : max > 1 ? places.indexOf(option) + 1 : "✓";
    }
    if (type === "checkbox" && options.length) tally.textContent = ` · pick ${amount}${picked.length ? ` (${picked.length} picked)` : ""}`;
    items[0]?.input.setCustomValidity(picked.length < min ? `Pick ${amount === "1" ? "one" : amount}.` : "");
  }
  show();
  // Each card keeps its place however many are gone, so that a thumb learns where to find it.
  const place = (id) => items.find(({ option }) => option.value === id)?.node ?? h("span");
  const suitRow = (suit) => cards.some(({ card }) => card.suit === suit) && h("div.options.suit", RANKS.map((rank) => place(rank + suit)));
  return {
    node: h(
      "fieldset.field",
      h("legend.label", label, tally),
      bySuit ? [..."SHDC"].map(suitRow) : h("div.options", { class: cards.length > 0 && asFaces && "cards" }, items.map((item) => item.node)),
      warning,
      options.length ? hintOf(schema) : h("small.hint", path?.endsWith("cards") ? "There is no card here that you may name." : "There is nothing to pick."),
    ),
    read: () => (picks().length || required || value?.length ? picks().map((option) => option.value) : undefined),
  };
}

function dependentField(spec, load) {
  const node = h("div");
  let picker = null;
  let shown = null;
  let asked = 0;
  async function follow(neighbours) {
    const turn = ++asked;
    const options = await load(neighbours);
    const values = JSON.stringify(options?.map((option) => [option.value, option.owner]));
    if (turn !== asked || values === shown) return;
    shown = values;
    picker = options && pickerField(spec, { options });
    fill(node, picker?.node);
  }
  return { node, follow, read: () => (picker ? picker.read() : spec.value) };
}
