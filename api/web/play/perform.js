// Sends a command, asking for real cards and dice whenever the server needs them.

import { toast } from "../ui/toast.js";
import { askForCards, askForDice } from "./real-cards.js";

const MOST_LINES = 3;

/** Gives the command's result, or null if the person backed out. A refusal is thrown. */
export async function perform(campaign, command, body) {
  const reported = {};
  for (;;) {
    try {
      const result = await campaign.outbox.send(command, { ...body, ...reported });
      toast(...result.events.slice(-MOST_LINES).map((event) => event.text));
      return result;
    } catch (problem) {
      const ask = { "cards-needed": askForCards, "dice-needed": askForDice }[problem.code];
      if (!ask) throw problem;
      const more = await ask(campaign, problem.needed, reported);
      if (!more) return null;
      Object.assign(reported, more);
    }
  }
}
