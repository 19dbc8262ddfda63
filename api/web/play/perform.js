// Sends a command: only on the table that the person saw, and with real cards and dice whenever the server needs them.

import { address } from "../client/address.js";
import { Problem } from "../client/api.js";
import { keepCut } from "../client/cuts.js";
import { lookOf } from "../games/looks.js";
import { toast } from "../ui/toast.js";
import { askForCards, askForDice, showInDialog } from "./real-cards.js";

const MOST_LINES = 3;
// Besides a game's own, these are the commands that change play, and whose meaning depends on how it stands.
const OF_PLAY = ["undo", "take-back", "rewind", "correct", "retcon", "cancel-pending", "start-session", "end-session"];
// These carry out another command, or a repair.
const CARRIERS = ["approve", "rule-dispute"];
const ONLY_WORDS = ["RequestMade", "DisputeRuled"];

// For each table that someone acted on, the position up to which they have since been told what happened.
const toldThrough = new WeakMap();

const isOfPlay = (campaign, name) => OF_PLAY.includes(name) || (name.includes(".") && Boolean(campaign.command(name)?.needs_session));

/** The latest event since `position` that could change the mind of someone about to send `body`, if there is one. */
export function newsSince(campaign, position, body) {
  const { isAside = () => false } = lookOf(campaign.game);
  const changesPlay = ({ type, command }) => !ONLY_WORDS.includes(type) && (CARRIERS.includes(command.name) || isOfPlay(campaign, command.name));
  const news = campaign.recent.filter((event) => event.position > position && changesPlay(event) && !isAside(event, body, campaign.table));
  return news.at(-1) ?? (campaign.recent[0].position > position + 1 && campaign.recent.at(-1));
}

/** Gives the command's result with the body that was `sent`, or null if the person backed out. A refusal is thrown.
 * `seen` is the table that they were looking at, and `show` puts a question about real cards or dice to them.
 * With `previewed`, a position, it is refused if anything at all has happened since. */
export async function perform(campaign, command, body, { seen, previewed, show = showInDialog } = {}) {
  let sent = body;
  if (command === "cut-deck") await keepCut(campaign, body.entropy);
  const pinned = seen && isOfPlay(campaign, command);
  for (;;) {
    const position = pinned ? (toldThrough.get(seen) ?? seen.position) : previewed;
    try {
      const result = await campaign.outbox.send(command, { ...sent, expected_position: position });
      // The table shows results itself.
      if ((address().view ?? "table") !== "table") toast(...result.events.slice(-MOST_LINES).map((event) => event.text));
      return { ...result, sent };
    } catch (problem) {
      if (problem.code === "stale-position" && pinned) {
        await campaign.refresh();
        toldThrough.set(seen, campaign.table.position);
        const news = newsSince(campaign, position, body);
        if (news) throw new Problem({ status: 409, code: "moved-on", detail: `Play has moved on, so nothing was done. ${news.text}` });
        continue;
      }
      const ask = { "cards-needed": askForCards, "dice-needed": askForDice }[problem.code];
      if (!ask) throw problem;
      const more = await ask(campaign, problem.needed, { command, body: sent, show });
      if (!more) return null;
      sent = { ...sent, ...more };
    }
  }
}
