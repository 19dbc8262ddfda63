// The cuts that a person has made in this browser. The log cannot prove who made a cut, so they need their own record.

import { keepNote } from "../check/keeper.js";
import { asText } from "./api.js";
import { newKey } from "./keys.js";

const slot = ({ id, me }) => `cardledger.cuts.${id}.${me.id}`;

/** `{words, checkpoint}`, the earliest first. */
export const ownCuts = (campaign) => JSON.parse(localStorage.getItem(slot(campaign)) ?? "[]");

export const unguessableWords = newKey;

/** Call this before the words are sent: the checkpoint then pins a seed that the server chose without knowing them. */
export async function keepCut(campaign, words) {
  const checkpoint = await campaign.get("/checkpoint", {}, { read: asText });
  // The file of kept checkpoints then has it too. A browser that cannot store that can still cut.
  keepNote(campaign, checkpoint).catch(() => {});
  const cuts = ownCuts(campaign);
  if (!cuts.some((cut) => cut.words === words)) localStorage.setItem(slot(campaign), JSON.stringify([...cuts, { words, checkpoint }]));
}
