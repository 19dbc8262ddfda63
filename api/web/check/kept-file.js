// What a browser keeps, as a text file. `cardledger verify --checkpoint` reads the same file.
// "Kept" is `{checkpoints, keys}`. A checkpoint there may have the `time` when it was kept, and a key is `{campaign, key}`.

import { Unusable } from "./faults.js";
import { checkpointsIn, KEY, noteOf } from "./notes.js";

const LARGEST_FILE = 2 ** 24;
const TIME_LINE = /Kept (\d{4}-\d\d-\d\dT[\d:.]{12}Z)\s+$/;
const KEY_LINE = new RegExp(`Key of campaign ([0-9A-Za-z]{1,64}): (${KEY})`, "g");

export const keptText = ({ checkpoints, keys }) =>
  [
    "Checkpoints of a Cardledger campaign. They hold no secrets.\n",
    ...keys.map(({ campaign, key }) => `Key of campaign ${campaign}: ${key}\n`),
    ...checkpoints.map((checkpoint) => `${checkpoint.time ? `Kept ${checkpoint.time}\n` : ""}${noteOf(checkpoint)}`),
  ].join("\n");

/** The text may also be a stretch of chat, whose checkpoints have no time. */
export function keptIn(text) {
  const checkpoints = checkpointsIn(text).map(({ checkpoint, index }) => {
    const time = TIME_LINE.exec(text.slice(Math.max(0, index - 40), index))?.[1];
    return { ...checkpoint, time: Date.parse(time) ? time : undefined };
  });
  if (!checkpoints.length) throw new Unusable("It holds no checkpoint. One reads cardledger/ID, a number, a hash and a signature.");
  return { checkpoints, keys: [...text.matchAll(KEY_LINE)].map(([, campaign, key]) => ({ campaign, key })) };
}

export async function keptInFile(file) {
  // An export ends in a checkpoint too, but to compare it with that one would prove nothing.
  if ((await file.slice(0, 4096).text()).includes('"cardledger-archive"')) throw new Unusable("It is an export, and not the checkpoints that you kept.");
  if (file.size > LARGEST_FILE) throw new Unusable("It has over 16 MB, which is too much for a file of checkpoints.");
  return keptIn(await file.text());
}
