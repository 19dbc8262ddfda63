// Compares an export with the checkpoints that a player kept, of this campaign or of one that it came from.

import { readExport } from "./archive.js";
import { Altered, Unusable } from "./faults.js";
import { PublicKey } from "./notes.js";

const AT_ONCE = 100;

/** Gives the findings: a `fault` that stopped the reading, or else `{record, results, pinned}`.
 *
 * - `stream` has the export's bytes, and `kept` is what the player holds it to.
 * - `nearby` are checkpoints of other campaigns, which count only if the export says that it came from them.
 * - `original(id)` may give the stream of an export of such a campaign. */
export async function check(stream, kept, { nearby = [], original = () => null, progress }) {
  const sizes = new Set([...kept.checkpoints, ...nearby].map(({ size }) => size));
  const { record, fault } = await tryReading(stream, sizes, progress);
  if (fault) return { fault };
  const { branches } = record.outline;
  const checkpoints = distinct([...kept.checkpoints, ...nearby.filter(({ campaign }) => branches.has(campaign))]);
  const keptKeys = await Promise.all(kept.keys.map(({ key }) => PublicKey.parse(key)));
  const keys = [record.key, ...keptKeys.filter((key) => key && key.text !== record.key.text)];
  const results = await inBatches(checkpoints, (checkpoint) => compare(checkpoint, record, keys));
  for (const [campaign, { shared }] of branches) {
    const later = results.filter((result) => result.campaign === campaign && result.outcome === "parted");
    const source = later.length > 0 && (await original(campaign));
    if (source) await settle(later, record, (await tryReading(source, new Set([shared, ...sizes]), progress)).record);
  }
  return { record, results, pinned: kept.keys.filter(({ campaign }) => campaign === record.campaign).map(({ key }) => key) };
}

async function tryReading(stream, sizes, progress) {
  try {
    return { record: await readExport(stream, sizes, progress) };
  } catch (fault) {
    if (fault instanceof Unusable || fault instanceof Altered) return { fault };
    throw fault;
  }
}

/** Each one once, with its earliest time, and the shortest first. */
function distinct(checkpoints) {
  const latestFirst = checkpoints.toSorted((a, b) => (b.time ?? "").localeCompare(a.time ?? ""));
  const byText = new Map(latestFirst.map((one) => [JSON.stringify([one.campaign, one.size, one.root, one.signatures]), one]));
  return [...byText.values()].sort((a, b) => a.size - b.size);
}

async function inBatches(items, task) {
  const results = [];
  for (let start = 0; start < items.length; start += AT_ONCE) results.push(...(await Promise.all(items.slice(start, start + AT_ONCE).map(task))));
  return results;
}

/** The checkpoint, with the last event of this record that it speaks of (`through`), whether this record's key `signed` it,
 * and its `outcome`:
 *
 * - `agrees`, or `differs`;
 * - `newer`: it is of this campaign, and covers events that the export lacks;
 * - `parted`: it is from later in a campaign that this one was imported or forked from;
 * - `foreign`: it is of some other campaign;
 * - `damaged`: it does not match its own signature. */
async function compare(checkpoint, record, keys) {
  const { campaign, size } = checkpoint;
  const branch = record.outline.branches.get(campaign);
  const through = Math.min(size, branch?.shared ?? size);
  const root = await (through < size ? branch : record.outline).trees.get(size)?.root();
  const signatures = await Promise.all(keys.map((key) => key.signatureOn(checkpoint)));
  function outcome() {
    if (signatures.includes("bad")) return "damaged";
    if (root === checkpoint.root) return "agrees";
    if (!branch) return "foreign";
    if (root) return "differs";
    return branch.parting ? "parted" : "newer";
  }
  return { ...checkpoint, through, signed: signatures[0] === "good", outcome: outcome() };
}

/** A later checkpoint vouches for the original's export, and that for the events which the two campaigns share.
 * The hashes prove this by themselves, whoever signed that export. */
async function settle(later, record, original) {
  const rootOf = (one, size) => one?.outline.trees.get(size)?.root();
  for (const result of later) {
    if ((await rootOf(original, result.size)) !== result.root) continue;
    result.outcome = (await rootOf(original, result.through)) === (await rootOf(record, result.through)) ? "agrees" : "differs";
  }
}
