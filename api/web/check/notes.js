// Checkpoints and keys as text, and the signatures that join them.

import { Unusable } from "./faults.js";
import { sha256, toHex, utf8 } from "./tree.js";

// A chat may quote a checkpoint, join its lines or change its dash. The signature covers none of that.
const GAP = String.raw`(?:[\s>]|\\n)+`;
const SIGNATURE = String.raw`${GAP}[—–-]+\s+([^\s+]+)${GAP}([A-Za-z0-9+/]{91}=)`;
const START = `cardledger/([0-9A-Za-z]{1,64})(?=${GAP}[0-9])`;
const REST = `${GAP}([1-9][0-9]{0,15})${GAP}([A-Za-z0-9+/]{43}=)((?:${SIGNATURE})+)`;

export const KEY = String.raw`[^\s+]{1,200}\+[0-9a-f]{8}\+[A-Za-z0-9+/]{44}`;

const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

const signedText = ({ campaign, size, root }) => `cardledger/${campaign}\n${size}\n${root}\n`;

export const noteOf = (checkpoint) =>
  `${signedText(checkpoint)}\n${checkpoint.signatures.map(({ signer, signature }) => `— ${signer} ${signature}\n`).join("")}`;

/** Each `checkpoint` in a text, with the `index` where it starts. One that is cut short is refused. */
export function checkpointsIn(text) {
  return [...text.matchAll(new RegExp(`${START}(?:${REST})?`, "g"))].map((found) => {
    const [, campaign, size, root, signed] = found;
    if (!size) throw new Unusable(`The checkpoint on line ${text.slice(0, found.index).split("\n").length} is cut short or damaged.`);
    const signatures = [...signed.matchAll(new RegExp(SIGNATURE, "g"))].map(([, signer, signature]) => ({ signer, signature }));
    return { checkpoint: { campaign, size: Number(size), root, signatures }, index: found.index };
  });
}

export class PublicKey {
  /** Null unless the text is a whole key. `canVerify` is false in a browser that lacks Ed25519. */
  static async parse(text) {
    if (!new RegExp(`^${KEY}$`).test(text)) return null;
    const [signer, id] = text.split("+");
    const bytes = fromBase64(text.slice(-44));
    if (bytes[0] !== 1 || toHex(await sha256(Uint8Array.of(...utf8(`${signer}\n`), ...bytes))).slice(0, 8) !== id) return null;
    try {
      const imported = await crypto.subtle.importKey("raw", bytes.slice(1), "Ed25519", false, ["verify"]);
      return Object.assign(new PublicKey(), { text, signer, id, imported, canVerify: true });
    } catch (error) {
      return error.name === "NotSupportedError" ? Object.assign(new PublicKey(), { text, signer, id, canVerify: false }) : null;
    }
  }

  /** `absent` if the checkpoint names no such key, and otherwise `good`, `bad` or `unchecked`. */
  async signatureOn(checkpoint) {
    const own = checkpoint.signatures
      .filter(({ signer }) => signer === this.signer)
      .map(({ signature }) => fromBase64(signature))
      .filter((bytes) => toHex(bytes.slice(0, 4)) === this.id);
    if (!own.length) return "absent";
    if (!this.canVerify) return "unchecked";
    const text = utf8(signedText(checkpoint));
    const results = await Promise.all(own.map((bytes) => crypto.subtle.verify("Ed25519", this.imported, bytes.slice(4), text)));
    return results.every(Boolean) ? "good" : "bad";
  }
}
