// Listens to a campaign's stream, and says when there is something new to read.

import { backOff, request } from "./api.js";

// The server sends a comment far more often than this, so such a silence means a dead connection.
const SILENCE = 45_000;

/** Runs until `signal` aborts or the token is refused. `after` gives the position to resume from. */
export async function listen({ path, token, signal, after, onOpen, onNews, onLost }) {
  for (let tries = 0; !signal.aborted; tries++) {
    await visible();
    const line = new AbortController();
    const hangUp = () => line.abort();
    // A browser allows a server only six connections, so a hidden tab gives its own back.
    document.addEventListener("visibilitychange", hangUp, { signal: line.signal });
    addEventListener("offline", hangUp, { signal: line.signal });
    signal.addEventListener("abort", hangUp, { signal: line.signal });
    let watchdog = setTimeout(hangUp, SILENCE);
    try {
      const query = { after: after() };
      const reader = await request(path, { token, query, signal: line.signal, read: linesOf });
      tries = 0;
      onOpen();
      let rest = "";
      for (let chunk; !(chunk = await reader.read().catch(() => ({ done: true }))).done; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE);
        const lines = (rest + chunk.value).split("\n");
        rest = lines.pop();
        const id = lines.findLast((text) => text.startsWith("id:"));
        if (id) onNews(Number(id.slice(3)));
      }
    } catch (problem) {
      if (!signal.aborted && !document.hidden) onLost(problem);
      if (problem.status === 401) return;
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
    await backOff(tries);
  }
}

const linesOf = (answer) => answer.body.pipeThrough(new TextDecoderStream()).getReader();

async function visible() {
  if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}
