// A retcon that is being put together: its edits, and the preview of just those.
//
// An edit has what is `sent`, and a `label` to know it by. One that the server refuses is not taken.

import { Problem } from "../client/api.js";
import { makeAsPreviewed, previewOf } from "./confirming.js";
import { readMove } from "./past-moves.js";

const MOST_CONFLICTS_SHOWN = 5;

export class RetconDraft {
  edits = [];
  preview = null;
  /** The first of the preview's conflicts, each with its `move`, or with the edit that `added` it. */
  conflicts = [];
  onchange = () => {};

  /** With a `dispute`, it is the ruling on that. */
  constructor(campaign, dispute) {
    Object.assign(this, { campaign, dispute, command: dispute ? "rule-dispute" : "retcon" });
  }

  editOf(move) {
    return this.edits.find(({ sent }) => sent.position === move.position);
  }

  change(move, body) {
    return this.#try([...this.#without([move]), { sent: { position: move.position, body }, label: move.words }]);
  }

  leaveOut(...moves) {
    return this.#try([...this.#without(moves), ...moves.map(({ position, words }) => ({ sent: { position, drop: true }, label: words }))]);
  }

  /** Moves that are added at one place happen in their order, so one that replaces `earlier` takes its place. */
  add(edit, earlier) {
    return this.#try(earlier ? this.edits.map((one) => (one === earlier ? edit : one)) : [...this.edits, edit]);
  }

  remove(edit) {
    return this.#try(this.edits.filter((one) => one !== edit));
  }

  async leaveOutConflicts() {
    const { conflicts } = this.preview;
    const moves = await Promise.all(conflicts.filter(({ edit }) => edit === undefined).map(({ position }) => readMove(this.campaign, position)));
    const kept = this.#without(moves).filter((one) => !conflicts.some(({ edit }) => this.edits[edit] === one));
    return this.#try([...kept, ...moves.map(({ position, words }) => ({ sent: { position, drop: true }, label: words }))]);
  }

  make(reason) {
    if (!this.edits.length) throw new Problem({ detail: "Nothing has been changed yet." });
    if (this.conflicts.length) throw new Problem({ detail: "Settle each conflict first: change its move, or leave it out." });
    return makeAsPreviewed(this.campaign, this.command, { ...this.#body(this.edits), reason }, this.preview, (preview) => this.#take(this.edits, preview));
  }

  #without(moves) {
    return this.edits.filter(({ sent }) => !moves.some(({ position }) => position === sent.position));
  }

  #body(edits) {
    const retcon = { edits: edits.map(({ sent }) => sent) };
    return this.dispute ? { dispute: this.dispute, verdict: "retconned", retcon } : retcon;
  }

  async #try(edits) {
    try {
      await this.#take(edits, await previewOf(this.campaign, this.command, this.#body(edits)));
      return true;
    } catch (problem) {
      // The GM sees the move's own fields, and not where they lie in the retcon.
      for (const fault of problem.errors ?? []) fault.pointer = fault.pointer.replace(/^(\/retcon)?\/edits\/\d+(\/body)?/, "");
      throw problem;
    }
  }

  async #take(edits, preview) {
    const told = async (conflict) => (conflict.edit === undefined ? { ...conflict, move: await readMove(this.campaign, conflict.position) } : { ...conflict, added: edits[conflict.edit] });
    const conflicts = await Promise.all(preview.conflicts.slice(0, MOST_CONFLICTS_SHOWN).map(told));
    Object.assign(this, { edits, preview, conflicts });
    this.onchange();
  }
}
