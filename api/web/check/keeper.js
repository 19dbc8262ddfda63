// Keeps checkpoints without being asked: when the page opens, of each session's end, and every few minutes of play.

import { asText, coalesced, Problem, request } from "../client/api.js";
import { checkpointsIn } from "./notes.js";
import { hasKeyOf, keep } from "./store.js";

const PAUSE_MS = 5 * 60_000;
const RETRY_MS = 15_000;
const PATIENCE_MS = 20_000;

const lastSessionKey = (campaign) => `cardledger.kept-session.${campaign.id}`;

/** Keep a checkpoint that the server has just sent. Gives its size. */
export async function keepNote(campaign, note) {
  const { checkpoint } = checkpointsIn(note)[0] ?? {};
  if (checkpoint?.campaign !== campaign.id) throw new Problem({ detail: "The server's answer is no checkpoint of this campaign." });
  await keep(campaign.id, { checkpoints: [{ ...checkpoint, time: new Date().toISOString() }] });
  return checkpoint.size;
}

/** Without `at`, it is that of the head. */
const keepCheckpoint = async (campaign, at) =>
  keepNote(campaign, await campaign.get("/checkpoint", { at }, { read: asText, signal: AbortSignal.timeout(PATIENCE_MS) }));

/** In order, those that ended since the last one kept, whether or not the page was open then. */
async function keepSessionEnds(campaign) {
  for (let more = true; more; ) {
    const page = await campaign.get("/sessions", { after: localStorage.getItem(lastSessionKey(campaign)) });
    for (const { number, last, ended } of page.sessions) {
      if (!ended || campaign.closed) return;
      await keepCheckpoint(campaign, last);
      localStorage.setItem(lastSessionKey(campaign), number);
    }
    more = page.next && page.sessions.length > 0;
  }
}

/** Keep all that is due. Gives the number of events that are now pinned. */
export async function keepLatest(campaign) {
  if (!(await hasKeyOf(campaign.id))) await keep(campaign.id, { keys: [{ campaign: campaign.id, key: (await request("v1/key")).key }] });
  await keepSessionEnds(campaign);
  return keepCheckpoint(campaign);
}

export function startKeeping(campaign) {
  let { session } = campaign.table;
  let pinned = 0;
  let due = 0;
  let timer = null;

  const keepNow = coalesced(async () => {
    if (campaign.closed || campaign.connection === "refused") return;
    clearTimeout(timer);
    try {
      pinned = await keepLatest(campaign);
      due = Date.now() + PAUSE_MS;
    } catch (problem) {
      // Play goes on regardless. The Campaign screen tells how far the checkpoints reach, or that none can be stored.
      due = Date.now() + (problem.passing ? RETRY_MS : PAUSE_MS);
    }
    timer = null;
    plan();
  });
  function plan() {
    if (campaign.table.head > pinned) timer ??= setTimeout(keepNow, Math.max(0, due - Date.now()));
  }

  campaign.addEventListener("change", () => {
    if (campaign.table.session === session) return plan();
    ({ session } = campaign.table);
    keepNow();
  });
  plan();
}
