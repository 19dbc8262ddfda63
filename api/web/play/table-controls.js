// The commands that are seldom wanted, folded away. Each opens its form.

import { h } from "../ui/dom.js";
import { actionButton, foldedActions } from "./buttons.js";
import { isTaken, ownCharacter } from "./joining.js";
import { inGroup, isInFront, isJoining } from "./offers.js";
import { preparationButton } from "./preparation.js";

export function characterControls(scene) {
  const { campaign } = scene;
  const more = inGroup(scene, "character").filter((action) => isInFront(scene, action));
  return foldedActions(campaign, campaign.isGm ? "Amend, and more" : "More", more);
}

export function tableControls(scene) {
  const { campaign } = scene;
  const offered = inGroup(scene, "setup");
  const fresh = offered.filter((action) => !(isJoining(action) && isTaken(campaign, action)));
  const setup = [...fresh, ...offered.filter(isJoining).slice(0, 1).map((ready) => ownCharacter(campaign, ready))];
  const record = inGroup(scene, "record");
  return h(
    "section.panel.controls",
    { "aria-label": "The table's controls" },
    h("h2", campaign.isGm ? "Run the table" : "At the table"),
    !campaign.isGm && h("div.buttons", record.map((action) => actionButton(campaign, action))),
    preparationButton(scene),
    foldedActions(campaign, campaign.isGm ? "Cast and setup" : "Add a character", setup),
    campaign.isGm && foldedActions(campaign, "Session and notes", record),
    foldedActions(campaign, "Corrections", inGroup(scene, "repair")),
    foldedActions(campaign, "Cut a deck", inGroup(scene, "cut")),
  );
}
