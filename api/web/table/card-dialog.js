// One card up close: its face, its odds and its life story.

import { oddsOfDrawing } from "../play/odds.js";
import { storyOf } from "../replay/lines.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { refusalView } from "../ui/refusal.js";
import { characterName } from "../ui/words.js";
import { cardFace, spokenName } from "./card.js";

const STORY_PAGE = 12;

export function showCard(scene, owner, card) {
  const story = h("div.stack.tight");
  openDialog(
    spokenName(card),
    h("div.close-up", cardFace(card, scene.look), h("div.stack.tight", oddsOfDrawing(scene, owner, card))),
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
    fill(into, events.length ? storyOf(scene.campaign, events, scene.moment?.as, { dated: true }) : h("p.muted", "Nothing has happened to it yet."), next && rest);
  } catch (problem) {
    fill(into, refusalView(problem));
  }
}
