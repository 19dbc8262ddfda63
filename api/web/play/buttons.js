// Legal actions as buttons.

import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { characterName } from "../ui/words.js";
import { startAction } from "./action-form.js";

/** `named` adds whose action it is. `before` runs first, and `preset` fills fields in. */
export function actionButton(campaign, action, { primary, named, preset, before } = {}) {
  const onclick = guarded(() => {
    // A second tap, while the first is on its way, is the same wish.
    if (campaign.outbox.busy && !campaign.outbox.waiting) return null;
    before?.();
    return startAction(campaign, action, preset);
  }, campaign.game);
  const who = named && action.character && characterName(campaign.table, action.character);
  return h(
    "button",
    { key: `${action.character} ${action.label}`, class: primary && "primary", onclick },
    action.label,
    who && !action.label.includes(who) && h("small", ` ${who}`),
    action.blocked && h("small", " (waits for real cards)"),
  );
}

/** Actions that are seldom wanted, folded away under a title. */
export function foldedActions(campaign, title, actions, named = () => false) {
  if (!actions.length) return null;
  const buttons = actions.map((action) => actionButton(campaign, action, { named: named(action) }));
  return h("details.fold", { key: title }, h("summary", title), h("div.buttons", buttons));
}
