// The little that the check remembers of an export's events as they pass.

import { fromHex } from "./tree.js";

// A full export causes a fresh secret, its commitments, and at most one shuffle of each owner's deck.
const EVENTS_BESIDES_SHUFFLES = 2;

const REPAIRS = new Map([["Corrected", "correction"], ["Rewound", "rewind"], ["Retconned", "retcon"]]);

const areHashes = (list) => Array.isArray(list) && list.every((hash) => typeof hash === "string" && /^[0-9a-f]{64}$/.test(hash));

export class Outline {
  /** By size, the trees that checkpoints are to be compared with. */
  trees = new Map();
  /** By campaign id, other logs whose first `shared` events are this one's. `trees` are their known later ones,
   * and `parting` is what this log did at that point: "imported" or "forked". */
  branches = new Map();
  campaignName = "";
  /** By kind, how many repairs were made in the open. */
  repairs = new Map();
  #lastRepair = null;
  #sessions = [];
  #owners = new Set();
  #lastFullExport = null;

  constructor(campaign, sizes) {
    this.campaign = campaign;
    this.sizes = sizes;
  }

  /** `before` is the tree without the event, and `after` the tree with it. */
  note({ position, type, session, command, data, moves }, before, after) {
    if (this.sizes.has(position)) this.trees.set(position, after);
    if (session !== this.#sessions.at(-1)?.session) this.#sessions.push({ position, session });
    if (Array.isArray(moves)) for (const move of moves) this.#owners.add(move?.owner);
    if (type === "CampaignCreated" || type === "CampaignForked") this.campaignName = String(data?.name);
    if (REPAIRS.has(type) && !data?.undo) this.#countRepair(REPAIRS.get(type), command?.position);
    if (type === "CampaignExported") this.#lastFullExport = position;
    if (type === "CampaignImported") this.#part(data?.source, "imported", before, data?.following);
    if (type === "CampaignForked") this.#part(data?.parent, "forked", before);
  }

  /** The export ends here, and its campaign may have gone on. */
  end(tree, following) {
    this.branches.set(this.campaign, this.#branch(tree, following));
  }

  sessionAt(position) {
    const { session } = this.#sessions.findLast((run) => run.position <= position) ?? {};
    return Number.isInteger(session) ? session : null;
  }

  /** One command is one repair, however many events it took. */
  #countRepair(kind, command) {
    if (command !== this.#lastRepair) this.repairs.set(kind, (this.repairs.get(kind) ?? 0) + 1);
    this.#lastRepair = command;
  }

  #part(other, parting, tree, following) {
    if (typeof other !== "string" || other === this.campaign || !tree.size) return;
    this.trees.set(tree.size, tree);
    this.branches.set(other, { ...this.#branch(tree, following), parting });
  }

  /** More hashes than a full export causes events count for nothing, since they could stand for play. */
  #branch(tree, following) {
    const trees = new Map();
    if (this.#lastFullExport === tree.size && areHashes(following) && following.length <= EVENTS_BESIDES_SHUFFLES + this.#owners.size) {
      let longer = tree;
      for (const hash of following) {
        longer = longer.with(fromHex(hash));
        trees.set(longer.size, longer);
      }
    }
    return { shared: tree.size, trees };
  }
}
