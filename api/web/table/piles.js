// A character's cards: the hand and whatever lies face up, and the other piles as stacks.

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { characterName, counted, labelOf, signed } from "../ui/words.js";
import { cardBack, cardFace, namedFace } from "./card.js";
import { showCard } from "./card-dialog.js";
import { cardsIn } from "./pile-contents.js";

const MOST_BACKS = 8;

export const cardBacks = (count) => Array.from({ length: Math.min(count, MOST_BACKS) }, cardBack);

function cardButton(scene, owner, card, arrived) {
  return h(
    "button.card-button",
    { key: card.id, class: arrived && "arrived", onclick: () => showCard(scene, owner, card) },
    namedFace(card, scene.look),
    arrived && h("span.flag", "New"),
  );
}

/** The piles that are laid out card by card. Each shows only when in use. */
export function spreads(scene, owner) {
  const { piles } = scene.table.characters[owner];
  return scene.look.spread.map((name, index) => {
    const { count, cards } = piles[name];
    if (!count) return null;
    const faces = cards?.map((card) => cardButton(scene, owner, card, scene.hasArrived(owner, name, card)));
    return h(
      "div.spread",
      { key: name, class: index ? "laid" : "held", role: "group", "aria-label": labelOf(name) },
      h("p.eyebrow", `${labelOf(name)} · ${count}`, !cards && " · hidden", countChange(scene, owner, name)),
      h("div.cards", { class: !cards && "backs" }, faces ?? cardBacks(count)),
    );
  });
}

function countChange(scene, owner, name) {
  const change = scene.change(`characters.${owner}.piles.${name}.count`);
  const amount = change && scene.table.characters[owner].piles[name].count - (change.was ?? 0);
  return amount ? h("mark", signed(amount)) : null;
}

export function stacks(scene, owner) {
  const piles = Object.entries(scene.table.characters[owner].piles).filter(([name]) => !scene.look.spread.includes(name));
  return h("div.stacks", piles.map(([name, pile]) => stack(scene, owner, name, pile)));
}

function stack(scene, owner, name, { count, cards }) {
  const faceUp = cards?.length && name !== scene.game.deck;
  return h(
    "button.pile",
    {
      key: name,
      "data-pile": name,
      class: count > 1 && "deep",
      disabled: !count,
      onclick: guarded(() => showPile(scene, owner, name)),
    },
    h("span", { "aria-hidden": true }, faceUp ? cardFace(cards.at(-1), scene.look) : count ? cardBack() : h("span.card.gap")),
    h("span.pile-label", labelOf(name), h("b", count, countChange(scene, owner, name))),
  );
}

async function showPile(scene, owner, name) {
  const { count, cards: shown } = scene.table.characters[owner].piles[name];
  const cards = await cardsIn(scene, owner, name);
  const secrecy = cards.length ? "Nobody sees their order: here they are sorted." : "They are not yours to see.";
  openDialog(
    `${characterName(scene.table, owner)}: ${labelOf(name)}`,
    h("p.muted", `${counted(count, "card")}. `, !shown && secrecy),
    h("div.cards.browse", cards.map((card) => cardButton(scene, owner, card, scene.hasArrived(owner, name, card)))),
  );
}
