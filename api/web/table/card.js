// A card's face: a playing card, a designed card or a Condition.

import { h } from "../ui/dom.js";
import { isEmpty } from "../ui/values.js";
import { labelOf, phrase, signed } from "../ui/words.js";

const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_NAMES = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
// Each pip as its column (l, m or r) and its height in twelfths.
const PIPS = {
  2: "m0 m12",
  3: "m0 m6 m12",
  4: "l0 r0 l12 r12",
  5: "l0 r0 m6 l12 r12",
  6: "l0 r0 l6 r6 l12 r12",
  7: "l0 r0 m3 l6 r6 l12 r12",
  8: "l0 r0 m3 l6 r6 m9 l12 r12",
  9: "l0 r0 l4 r4 m6 l8 r8 l12 r12",
  10: "l0 r0 m2 l4 r4 l8 r8 m10 l12 r12",
};
const DRAWN_APART = ["id", "name", "kind", "text", "design", "condition", "burn", "die"];

export const STANDARD_DECK = Object.entries(SUITS).flatMap(([suit, [symbol]]) =>
  RANKS.map((rank) => ({ id: rank + suit, name: rank + symbol, kind: "playing-card", rank, suit })),
);

export const isPlayingCard = (card) => card.kind === "playing-card";

/** The whole face of a card that is known only by id and name, as far as the table shows it. */
export function faceOf(table, owner, { id, name }) {
  const shown = Object.values(table.characters[owner]?.piles ?? {}).flatMap((pile) => pile.cards ?? []);
  return [...shown, ...STANDARD_DECK].find((card) => card.id === id) ?? { id, name };
}

export function spokenName(card) {
  if (isPlayingCard(card)) return `${RANK_NAMES[card.rank] ?? card.rank} of ${SUITS[card.suit][1]}`;
  return card.kind === "condition" ? `${card.name}, a Condition` : card.name;
}

/** The variation selector keeps phones from drawing a suit as an emoji. */
export const suitSymbol = (suit) => `${SUITS[suit][0]}\ufe0e`;

const spoken = (card) => h("span.spoken", spokenName(card));

/** A card's name, small enough for a button. */
export const cardLabel = (card) => (isPlayingCard(card) ? [h("span", { "aria-hidden": true }, card.rank, suitSymbol(card.suit)), spoken(card)] : card.name);

/** A card's face, with the name that a screen reader says. */
export const namedFace = (card, look) => [cardFace(card, look), isPlayingCard(card) && spoken(card)];

export const cardFace = (card, look) => (isPlayingCard(card) ? playingFace(card) : designedFace(card, look));

export const cardBack = () => h("span.card.back");

function playingFace({ rank, suit }) {
  const symbol = suitSymbol(suit);
  const pips = PIPS[rank]?.split(" ").map((pip) => h("span.pip", { class: pip[0], style: { "--y": pip.slice(1) } }, symbol));
  return h(
    "span.card.playing",
    { class: SUITS[suit][1], "aria-hidden": true },
    h("span.corner", h("b", rank), symbol),
    pips ? h("span.pips", pips) : rank === "A" ? h("span.ace", symbol) : h("span.court", h("b", rank), symbol),
    h("span.corner.foot", h("b", rank), symbol),
  );
}

function designedFace(card, look) {
  const condition = card.kind === "condition";
  return h(
    "span.card.designed",
    { class: condition && "condition", "data-initial": [...card.name][0] },
    condition && h("span.card-kind", "Condition"),
    h("span.card-name", { style: { "--letters": Math.max(...card.name.split(" ").map((word) => word.length)) } }, card.name),
    h("span.card-body", h("span.card-traits", (look.traits ?? traitsOf)(card).map((trait) => trait.replace(/ (?=\d)/g, "\u00a0")).join(" · ")), h("span.card-text", card.text)),
    card.die && h("span.die", { class: card.die }, card.die),
    card.burn && strip(card.burn),
  );
}

const CONDITION_EFFECTS = {
  gain_condition: (name) => `Gives ${name}`,
  gain_ready_condition: (name) => `Gives ${name}, Ready`,
  ready_condition: (name) => `Readies ${name}`,
  remove_condition: (name) => `Removes ${name}`,
};

function effectInWords(effect) {
  const name = Object.keys(CONDITION_EFFECTS).find((one) => effect[one]);
  return name ? CONDITION_EFFECTS[name](labelOf(effect[name])) : phrase(effect);
}

export const effectsInWords = (effects) => effects.map(effectInWords).join(", ");

/** Whatever else a card says, from its fields. */
export const traitsOf = (card, skipped = []) =>
  Object.entries(card)
    .filter(([name, value]) => value && !isEmpty(value) && !DRAWN_APART.includes(name) && !skipped.includes(name))
    .map(([name, value]) => (name === "effects" ? effectsInWords(value) : phrase({ [name]: value })))
    .filter(Boolean);

function strip(modifiers) {
  const cells = Object.entries(modifiers).map(([name, amount]) =>
    h(
      "span",
      { class: amount > 0 ? "up" : amount < 0 && "down", title: `${labelOf(name)} ${signed(amount)}` },
      h("small", name[0].toUpperCase()),
      h("b", signed(amount)),
    ),
  );
  return h("span.strip", cells);
}
