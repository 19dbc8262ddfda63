// Keeps a part of a screen read from the server, through a lost connection too.

import { backOff, coalesced } from "./api.js";

/** Gives a function that runs `read`, one run at a time. `failed` is given each Problem.
 * While the server cannot answer, it tries again by itself for as long as `node` is on the page. */
export function keptReading(campaign, node, read, failed) {
  let tries = 0;
  let retry = null;
  const load = coalesced(async () => {
    retry?.abort();
    try {
      await read();
      tries = 0;
    } catch (problem) {
      failed(problem);
      if (problem.passing) tryAgain();
    }
  });
  function tryAgain() {
    const { signal } = (retry = new AbortController());
    const again = () => !signal.aborted && node.isConnected && load();
    campaign.addEventListener("change", () => campaign.connection === "live" && again(), { signal });
    backOff(tries++).then(again);
  }
  return load;
}
