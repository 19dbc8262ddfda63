// The character in front: their cards, what they can do now, and their sheet.

import { characterHeading } from "../table/character.js";
import { spreads, stacks } from "../table/piles.js";
import { sheetView } from "../table/sheet.js";
import { h } from "../ui/dom.js";
import { actionButton, foldedActions } from "./buttons.js";

// Past this many, the awaited actions are a whole turn's menu, and none stands out.
const MOST_PRIMARY = 3;

export function seatView(scene, id, groups) {
  const { campaign, table } = scene;
  const { name, owner } = table.characters[id];
  const primary = groups.awaited.length <= MOST_PRIMARY;
  const own = [
    groups.awaited.map((action) => actionButton(campaign, action, { primary })),
    groups.character.map((action) => actionButton(campaign, action)),
  ].flat();
  const forGm = groups.gmOnCharacter.map((action) => actionButton(campaign, action));
  // The GM comes to a player's character to rule on it, and only seldom to play it.
  const borrowed = campaign.isGm && !scene.plays(id);
  const amendable = groups.more.some(({ command }) => command === "amend-character");
  return h(
    "section.seat",
    { "aria-label": `${name}'s seat` },
    h(
      "div.felt",
      characterHeading(scene, id),
      owner in table.characters && [h("div.layout", spreads(scene, owner, true)), stacks(scene, owner)],
    ),
    h(
      "div.desk",
      h(
        "div.moves",
        { role: "group", "aria-label": "What you can do" },
        borrowed
          ? [h("div.buttons", forGm), foldedActions(campaign, `Act for ${name}`, [...groups.awaited, ...groups.character])]
          : [h("div.buttons", own), foldedActions(campaign, "As the GM", groups.gmOnCharacter)],
        foldedActions(campaign, amendable ? "Amend, and more" : "More", groups.more),
      ),
      sheetView(scene, id),
    ),
  );
}
