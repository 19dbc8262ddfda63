// The character in front: their hand, their piles, and the numbers that they play by.

import { namedFace } from "../table/card.js";
import { cardBacks, stacks } from "../table/piles.js";
import { h } from "../ui/dom.js";
import { labelOf, memberName } from "../ui/words.js";
import { useButton } from "./move-buttons.js";
import { recipeOf, usesOf } from "./offers.js";

/** While a move is open, a tap on a card gives it to that move. Otherwise it selects the card. */
function cardSlot(decision, draft, card) {
  const { scene } = decision;
  const field = draft?.fields.find((one) => one.fromHand && !draft.isForced(one) && one.options.some(({ value }) => value === card.id));
  const inDraft = draft?.fields.some((one) => one.fromHand && draft.picked(one).includes(card.id));
  const uses = usesOf(scene, card.id);
  const onclick = () => (field ? decision.change({ values: draft.toggled(field, card.id) }) : decision.select(card.id));
  const atHand = !decision.isOnlyWatching && uses.find(({ action }) => recipeOf(scene, action).underCard);
  const usable = draft ? field || inDraft : uses.length > 0;
  return h(
    "div.slot",
    { key: card.id },
    h(
      "button.card-button",
      { class: usable && "usable", "data-card": card.id, "aria-pressed": Boolean(inDraft) || card.id === decision.card, onclick },
      namedFace(card, scene.look),
    ),
    atHand && useButton(decision, atHand.action, { [atHand.field]: card.id }, recipeOf(scene, atHand.action).underCard(scene, card)),
  );
}

function spread(decision, owner, name, index) {
  const { scene, draft } = decision;
  const { count, cards } = scene.table.characters[owner].piles[name];
  const place = { key: name, "data-pile": name };
  if (!count) return !index && h("p.empty-hand", place, scene.look.emptyHand ?? "No cards in hand.");
  return h(
    "div.spread",
    { ...place, class: index ? "laid" : "held", role: "group", "aria-label": labelOf(name) },
    h("p.eyebrow", `${labelOf(name)} · ${count}`, !cards && " · hidden"),
    h("div.cards", { class: !cards && "backs" }, cards?.map((card) => cardSlot(decision, draft, card)) ?? cardBacks(count)),
  );
}

export function seatView(decision) {
  const { scene } = decision;
  const { table, focus, look } = scene;
  const { owner, player, sheet } = table.characters[focus];
  const piles = table.characters[owner]?.piles;
  const laidOut = piles ? look.spread.reduce((sum, name) => sum + piles[name].count, 0) : 0;
  const vital = ([label, value, trend]) => h("li", { class: trend }, h("small", label), h("b", value));
  return h(
    "div.felt",
    { style: { "--cards": Math.max(laidOut, 1) } },
    h("header.who", h("h2", scene.name(focus)), h("span.muted", player ? memberName(table, player) : owner === focus ? "run by the GM" : "the GM's cards")),
    piles && [stacks(scene, owner), h("div.layout", look.spread.map((name, index) => spread(decision, owner, name, index)))],
    h("ul.vitals", look.vitals?.(sheet).filter(Boolean).map(vital)),
  );
}
