// Turns a stream of bytes into lines, a few at a time, so that a long export is never held whole.

import { Unusable } from "./faults.js";

const BATCH_LINES = 250;
const LONGEST_LINE = 2 ** 26;

/** Gives lists of `{number, text}`, without the blank lines. */
export async function* lineBatches(stream) {
  const reader = stream.getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let unfinished = "";
  let count = 0;
  try {
    for (let ended = false; !ended; ) {
      const { done, value } = await reader.read().catch(() => {
        throw new Unusable("The export broke off before its end. Get it again.");
      });
      ended = done;
      const texts = decoded(decoder, value).split("\n");
      texts[0] = unfinished + texts[0];
      if (texts[0].length > LONGEST_LINE) throw new Unusable(`Line ${count + 1} is too long for a browser. “cardledger verify” can read it.`);
      if (!ended) unfinished = texts.pop();
      const lines = texts.map((text) => ({ number: ++count, text: text.trim() })).filter(({ text }) => text);
      while (lines.length) yield lines.splice(0, BATCH_LINES);
    }
  } finally {
    // This stops a download that is no longer wanted. A stream that broke off refuses, and needs no stopping.
    reader.cancel().catch(() => {});
  }
}

function decoded(decoder, bytes) {
  try {
    return decoder.decode(bytes, { stream: bytes !== undefined });
  } catch {
    throw new Unusable("This is not whole UTF-8 text, as an export is. It is cut short, or is some other file.");
  }
}
