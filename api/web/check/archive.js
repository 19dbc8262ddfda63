// Reads an export, which nobody vouches for, and works out every hash again.

import { figure } from "../ui/words.js";
import { Altered, Unusable } from "./faults.js";
import { ambiguity, canonical, isObject } from "./json.js";
import { lineBatches } from "./lines.js";
import { checkpointsIn, PublicKey } from "./notes.js";
import { Outline } from "./outline.js";
import { leafHash, sha256, toHex, Tree, utf8 } from "./tree.js";

const FORMAT = "cardledger-archive";
const VERSION = 1;
const NOT_AN_EXPORT = "This is no Cardledger export. One is a .jsonl file, from the Campaign screen or from “cardledger export”.";

const fieldsOf = (value) => (isObject(value) ? Object.keys(value).sort().join(" ") : "");

const isText = (value) => typeof value === "string";

/** Gives `{campaign, size, key, matchesRoot, signature, outline}`, once all the events are there and match their hashes.
 * The outline has the tree at each of `sizes`. `progress` is awaited now and then, with the events done and their total. */
export async function readExport(stream, sizes, progress) {
  let reading = null;
  for await (const lines of lineBatches(stream)) {
    reading ??= new Reading(await headerOf(lines.shift()), sizes);
    await reading.take(lines);
    await progress(reading.tree.size, reading.header.events);
  }
  if (!reading) throw new Unusable("The export is empty.");
  return reading.finish();
}

/** Undefined for what is not JSON, or is nested too deeply to be hashed. */
function parsed(text) {
  try {
    const value = JSON.parse(text);
    return { value, ambiguous: ambiguity(text, value) };
  } catch {
    return undefined;
  }
}

async function headerOf({ text }) {
  const { value: header, ambiguous } = parsed(text) ?? {};
  if (header?.format !== FORMAT) throw new Unusable(NOT_AN_EXPORT);
  if (header.version > VERSION) throw new Unusable("This export is in a newer format. Get the checker of a newer Cardledger.");
  if (ambiguous) throw new Unusable(`The export's first line is damaged: it ${ambiguous}.`);
  const key = isText(header.key) && (await PublicKey.parse(header.key));
  if (!key || header.version !== VERSION || !isText(header.campaign) || !Number.isInteger(header.events)) throw new Unusable("The export's first line is damaged.");
  return { ...header, key };
}

const isPart = (part) =>
  isText(part?.audience) &&
  (fieldsOf(part) === "audience digest" ? isText(part.digest) : fieldsOf(part) === "audience content salt" && isObject(part.content) && isText(part.salt));

const isEvent = (line) =>
  ["hash public sealed", "hash public"].includes(fieldsOf(line)) &&
  Number.isInteger(line.public?.position) &&
  isText(line.public.type) &&
  Number.isInteger(line.public.version) &&
  (line.sealed === undefined || (Array.isArray(line.sealed) && line.sealed.every(isPart)));

const withheld = async (part) => ({ audience: part.audience, digest: part.digest ?? toHex(await sha256(utf8(canonical(part)))) });

const hashOf = async (line) => leafHash(canonical({ public: line.public, sealed: await Promise.all((line.sealed ?? []).map(withheld)) }));

class Reading {
  tree = new Tree();
  closing = null;

  constructor(header, sizes) {
    this.header = header;
    this.outline = new Outline(header.campaign, sizes);
  }

  /** The lines are hashed all at once, and judged in order, so that the first fault is the one told. */
  async take(lines) {
    const hashed = async ({ number, text }) => {
      const line = parsed(text);
      return { number, ...line, hash: isEvent(line?.value) ? await hashOf(line.value) : null };
    };
    for (const line of await Promise.all(lines.map(hashed))) this.#add(line);
    await this.tree.subtrees.at(-1);
  }

  #add({ number, value, ambiguous, hash }) {
    const position = this.tree.size + 1;
    if (this.closing) throw new Unusable(`Line ${figure(number)} follows the checkpoint, which ends an export.`);
    if (ambiguous) throw new Altered(`Line ${figure(number)}, where event ${figure(position)} belongs, ${ambiguous}. No export does, since two programs could read that differently.`);
    if (fieldsOf(value) === "checkpoint" && isText(value.checkpoint)) return this.#close(value.checkpoint);
    if (!hash) throw new Unusable(`The export is damaged or cut short, on line ${figure(number)}. Get it again.`);
    if (value.public.position !== position) {
      throw new Altered(`Event ${figure(value.public.position)} stands where event ${figure(position)} belongs: one was dropped, moved or inserted.`);
    }
    if (toHex(hash) !== value.hash) throw new Altered(`Event ${figure(position)}, or one of its secrets, was changed: it does not match its hash.`);
    const before = this.tree;
    this.tree = before.with(hash);
    this.outline.note(value.public, before, this.tree);
  }

  #close(note) {
    const found = checkpointsIn(note.slice(0, 10_000));
    if (found.length !== 1) throw new Unusable("The checkpoint that ends the export is damaged.");
    this.closing = found[0].checkpoint;
  }

  async finish() {
    const { header, closing, tree, outline } = this;
    if (!closing) throw new Unusable(`The export is cut short: it ends after event ${figure(tree.size)} of ${figure(header.events)}. Get it again.`);
    if (closing.size !== tree.size) throw new Altered(`The export was signed with ${figure(closing.size)} events, and holds ${figure(tree.size)}.`);
    if (closing.campaign !== header.campaign || closing.size !== header.events) {
      throw new Unusable("The export's first and last lines differ on the campaign or its length.");
    }
    outline.end(tree, header.following);
    const matchesRoot = closing.root === (await tree.root());
    return { campaign: header.campaign, size: tree.size, key: header.key, matchesRoot, signature: await header.key.signatureOn(closing), outline };
  }
}
