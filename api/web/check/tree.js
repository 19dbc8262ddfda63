// The RFC 9162 Merkle tree of a campaign. The browser does the hashing.

const encoder = new TextEncoder();

export const utf8 = (text) => encoder.encode(text);

export const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export const toHex = (bytes) => bytes.reduce((text, byte) => text + HEX[byte], "");

export const fromHex = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));

export const leafHash = (leaf) => sha256(utf8(`\0${leaf}`));

async function parentOf(left, right) {
  const bytes = new Uint8Array(65).fill(1);
  bytes.set(await left, 1);
  bytes.set(await right, 33);
  return sha256(bytes);
}

/** A tree never changes, and holds only the roots of its complete subtrees, largest first. Those are
 * promises, so that many hashes are under way at once. */
export class Tree {
  constructor(size = 0, subtrees = []) {
    this.size = size;
    this.subtrees = subtrees;
  }

  /** The tree with one more leaf. */
  with(hash) {
    const subtrees = [...this.subtrees];
    let node = hash;
    for (let carries = this.size; carries % 2; carries = (carries - 1) / 2) node = parentOf(subtrees.pop(), node);
    return new Tree(this.size + 1, [...subtrees, node]);
  }

  /** In base64, as a checkpoint spells it. */
  async root() {
    return btoa(String.fromCharCode(...(await this.subtrees.reduceRight((right, left) => parentOf(left, right)))));
  }
}
