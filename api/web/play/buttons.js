// Legal actions as buttons that open their forms.

import { changeThePast } from "../repairs/retcon.js";
import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { startAction } from "./action-form.js";

export function actionButton(campaign, action) {
  const onclick = guarded((tap) => {
    // A second tap is the same wish, whether or not the first has been answered.
    if (tap.detail > 1 || (campaign.outbox.busy && !campaign.outbox.waiting)) return null;
    return action.command === "retcon" ? changeThePast(campaign) : startAction(campaign, action);
  }, campaign.game);
  return h("button", { key: `${action.character} ${action.label}`, onclick }, action.label);
}

/** Actions that are seldom wanted, folded away under a title. */
export function foldedActions(campaign, title, actions) {
  if (!actions.length) return null;
  return h("details.fold", { key: title }, h("summary", title), h("div.buttons", actions.map((action) => actionButton(campaign, action))));
}
