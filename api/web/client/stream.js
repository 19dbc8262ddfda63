// Listens to a campaign's stream, and keeps a copy of the table and the actions from its patches.

import { backOff, request } from "./api.js";
import { applyPatch } from "./json-patch.js";

// The server sends a comment far more often than this, so such a silence means a dead connection.
const SILENCE = 45_000;

/** Runs until `signal` aborts or the token is refused. `after` gives the position to resume from.
 * `onNews` is given `{table, actions}`, and the events that have led to it. */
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
      const query = { after: after(), follow: "table" };
      const reader = await request(path, { token, query, signal: line.signal, read: linesOf });
      tries = 0;
      onOpen();
      const take = following(onNews);
      let rest = "";
      for (let chunk; !(chunk = await reader.read().catch(() => ({ done: true }))).done; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE);
        const messages = (rest + chunk.value).split("\n\n");
        rest = messages.pop();
        take(messages.map(fieldsOf));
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

const fieldsOf = (message) => Object.fromEntries(message.split("\n").map((line) => line.split(/: (.*)/s, 2)));

/** Gives a function that takes one connection's messages, some at a time. */
function following(onNews) {
  let copy = null;
  const events = [];
  return (messages) => {
    // How many of the events the copy has taken in, if it has changed.
    let covered = null;
    for (const { event, data } of messages.filter((message) => message.data)) {
      const value = JSON.parse(data);
      if (event === "table") copy = value;
      else if (event === "patch") applyPatch(copy, value);
      else events.push(value);
      if (event) covered = events.length;
    }
    if (covered !== null) onNews(structuredClone(copy), events.splice(0, covered));
  };
}

const linesOf = (answer) => answer.body.pipeThrough(new TextDecoderStream()).getReader();

async function visible() {
  if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}
