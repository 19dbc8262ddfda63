// One table as it is to be drawn: whose eyes, which moment, and what it is compared with.

import { lookOf } from "../games/looks.js";
import { same } from "../ui/values.js";
import { characterName } from "../ui/words.js";

const valueAt = (root, path) => path.split(".").reduce((value, step) => value?.[step], root);

export class Scene {
  /** The character in front, on the live table. */
  focus = null;
  /** What may be done: nothing, in the past. */
  actions = [];

  /** `before` is an earlier table, against which changes are marked. `moment` is `{at, as}` in a replay. */
  constructor(campaign, table, { before = null, moment = null } = {}) {
    Object.assign(this, { campaign, table, before, moment, game: campaign.game, look: lookOf(campaign.game) });
  }

  /** The value at a dotted path of the earlier table, if it was another than now. */
  change(path) {
    if (!this.before) return null;
    const was = valueAt(this.before, path);
    return same(was, valueAt(this.table, path)) ? null : { was };
  }

  hasArrived(owner, pile, card) {
    const change = this.change(`characters.${owner}.piles.${pile}.cards`);
    return Boolean(change) && !change.was?.some((old) => old.id === card.id);
  }

  /** Whether the reader is the one who plays a character. The GM plays whoever has no player. */
  plays(id) {
    const { me, isGm } = this.campaign;
    const player = this.table.characters[id]?.player;
    return player ? player === me.id : isGm;
  }

  /** What play waits for, apart from requests. Between sessions, nobody's move is due but the GM's. */
  get waits() {
    const { waiting_for, session } = this.table;
    return waiting_for.filter(({ commands }) => (session ? !commands.includes("approve") : commands.includes("start-session")));
  }

  isAwaited(id) {
    return id !== "gm" && this.waits.some((wait) => wait.character === id);
  }

  name(id) {
    return characterName(this.table, id);
  }
}
