// One card up close: what can be done with it, and its life story.

import { actionButton } from "../play/buttons.js";
import { oddsOfDrawing } from "../play/odds.js";
import { storyOf } from "../replay/lines.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { refusalView } from "../ui/refusal.js";
import { characterName } from "../ui/words.js";
import { cardFace, spokenName } from "./card.js";

const STORY_PAGE = 12;
const NOT_BY_TAP = ["amend-character", "report-cards"];

/** The actions that could use a card, each with the field that the card would fill. The game's own come first. */
function usesOf(scene, owner, card) {
  const offers = (choice) => choice.options.some((option) => option.value === card.id && option.owner === owner);
  return scene.actions
    .filter((action) => !NOT_BY_TAP.includes(action.command))
    .filter((action) => !scene.focus || scene.table.characters[scene.focus].owner !== owner || [scene.focus, owner].includes(action.character))
    .flatMap((action) => {
      // An action that is about one card in particular belongs to that card alone.
      const fields = action.choices.card?.options.length === 1 ? ["card"] : Object.keys(action.choices);
      const field = fields.find((name) => offers(action.choices[name]));
      return field ? [{ action, field }] : [];
    })
    .sort((a, b) => (b.field === "card") - (a.field === "card") || b.action.command.includes(".") - a.action.command.includes("."));
}

export function showCard(scene, owner, card) {
  const { campaign } = scene;
  const uses = usesOf(scene, owner, card);
  const several = new Set(uses.map(({ action }) => action.character).filter((id) => id !== "gm")).size > 1;
  const button = ({ action, field }) =>
    actionButton(campaign, action, { primary: field === "card", named: several, preset: { [field]: card.id }, before: closeDialogs });
  const payments = uses.filter(({ field }) => field === "pay");
  const direct = uses.filter(({ field }) => field !== "pay");
  const story = h("div.stack.tight");
  const idle = scene.moment ? "This is the past: nothing can be played here." : "You can do nothing with this card now.";
  openDialog(
    spokenName(card),
    h(
      "div.close-up",
      cardFace(card, scene.look),
      h("div.stack.tight", uses.length ? direct.map(button) : h("p.muted", idle), oddsOfDrawing(scene, owner, card)),
    ),
    payments.length > 0 && [h("h3", "Pay with it"), h("div.buttons", payments.map(button))],
    h("h3", `Its life with ${characterName(scene.table, owner)}`),
    story,
  );
  tellStory(scene, owner, card, story);
}

async function tellStory(scene, owner, card, into, before) {
  const query = { ...scene.moment, character: owner, card: card.id, order: "desc", limit: STORY_PAGE, before };
  try {
    const { events, next } = await scene.campaign.get("/events", query);
    const rest = h("div.stack.tight");
    const onclick = () => tellStory(scene, owner, card, rest, events.at(-1).position);
    if (next) fill(rest, h("button.quiet", { onclick }, "Earlier"));
    fill(into, events.length ? storyOf(scene.campaign, events, scene.moment?.as) : h("p.muted", "Nothing has happened to it yet."), next && rest);
  } catch (problem) {
    fill(into, refusalView(problem));
  }
}
