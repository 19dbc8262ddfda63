// The selected card: what it says, what it can do, and to whom.

import { spokenName, traitsOf } from "../table/card.js";
import { showCard } from "../table/card-dialog.js";
import { h } from "../ui/dom.js";
import { Draft } from "./draft.js";
import { draftView } from "./draft-view.js";
import { lessonsView } from "./lessons.js";
import { mendButton } from "./mending.js";
import { buttonRow, foldButton, moreButton, useButton } from "./move-buttons.js";
import { cardsInFront, usesOf } from "./offers.js";

const SPEND = "Pay with it";

export function cardUses(decision) {
  const { scene } = decision;
  const card = cardsInFront(scene).find(({ id }) => id === decision.card);
  const uses = usesOf(scene, card.id).map(({ action, field }) => {
    const values = { [field]: card.id };
    return { action, field, values, draft: new Draft(scene, action, { ...decision.values, ...values }) };
  });
  const direct = uses.filter(({ action }) => action.group === "card" || action.choices.card);
  const payments = uses.filter((use) => !direct.includes(use));
  // Its chief use is laid out in full, unless that needs more cards from the hand.
  const chief = direct.find(({ action, draft, field }) => action.group === "card" && draft.fields.length > 1 && !draft.needsForm && !draft.missing.some((one) => one.fromHand && one.name !== field));
  const button = (use) => useButton(decision, use.action, use.values, { quiet: use !== direct[0] || Boolean(chief), urgent: use === direct[0] });
  const spend = scene.look.spendLabel ?? SPEND;
  const spending = decision.unfolded === spend;
  const more = chief && moreButton(decision, chief.draft);
  // A move with a last choice has this button in that choice's heading.
  const others = [direct.filter((use) => use !== chief).map(button), payments.length > 0 && foldButton(decision, spend), !chief?.draft.final && more];
  const lessons = (spending ? payments : uses).map(({ draft }) => draft.recipe.lesson?.(draft.body()));
  const traits = card.suit ? [] : (scene.look.traits ?? traitsOf)(card);
  const story = () => showCard(scene, scene.table.characters[scene.focus].owner, card);
  return {
    title: [spokenName(card), h("small", h("b", traits.join(" · ")), traits.length > 0 && " ", card.text)],
    tools: [mendButton(decision, card), h("button.quiet", { onclick: story }, "Story")],
    content: [
      !uses.length && h("p.muted", scene.look.whyNot?.(scene, card) ?? "You can do nothing with this card now."),
      spending && buttonRow(payments.map(({ action, values }) => useButton(decision, action, values, { quiet: true })), foldButton(decision, spend)),
      !spending && (chief ? draftView(decision, chief.draft, { given: chief.field, beside: others, tools: more }) : buttonRow(others)),
      lessonsView(scene, lessons),
    ],
  };
}
