// No repair is made until the GM has seen what it would do, and then it is made only as they saw it.

import { Problem } from "../client/api.js";
import { askInDialog } from "../forms/form.js";
import { newsSince, perform } from "../play/perform.js";
import { closeTopDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { same } from "../ui/values.js";
import { previewView } from "./preview-view.js";

export const isRepair = (command) => ["rewind", "correct", "retcon", "rule-dispute"].includes(command);

export const previewOf = (campaign, command, body) => campaign.post(`/previews/${command}`, body);

const effectOf = (preview) => ({ ...preview, position: null });

/** Makes a repair as it was previewed. If it would now do something else, `show` gets the new preview and nothing is made. */
export async function makeAsPreviewed(campaign, command, body, preview, show) {
  try {
    return await perform(campaign, command, body, { previewed: preview.position });
  } catch (problem) {
    if (problem.code !== "stale-position") throw problem;
  }
  const fresh = await previewOf(campaign, command, body);
  if (same(effectOf(fresh), effectOf(preview))) return makeAsPreviewed(campaign, command, body, fresh, show);
  await show(fresh);
  throw new Problem({ detail: "Play has moved on, so nothing was done. The preview now shows what this would do." });
}

/** Gives the result, or null if the GM goes back to the form, which opened on the table `seen`. */
export async function confirmRepair(campaign, { command, label, verb = label }, body, seen) {
  const shown = h("div.stack");
  let preview;
  function show(next) {
    preview = next;
    fill(shown, previewView(preview));
  }
  show(await previewOf(campaign, command, body));
  if (preview.position > campaign.table.position) await campaign.refresh();
  const news = newsSince(campaign, seen.position, body);
  const result = await askInDialog(`Preview: ${label}`, {
    content: [news && h("p.notice", { role: "alert" }, `Play has moved on since you opened the form. ${news.text}`), shown],
    beside: h("button", { onclick: closeTopDialog }, "Back"),
    game: campaign.game,
    verb,
    confirms: true,
    submit: () => makeAsPreviewed(campaign, command, body, preview, show),
  });
  return result ?? null;
}
