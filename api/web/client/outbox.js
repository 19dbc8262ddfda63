// Sends a command until it is answered. Its key stays the same throughout, so it is done only once.

import { backOff, Problem } from "./api.js";
import { newKey } from "./keys.js";

// A command that outlived a reload is still sent, unless play has had time to move on.
const FRESH_FOR = 10 * 60_000;

export class Outbox {
  busy = false;
  /** Whether a command has gone unanswered, and is being sent again. */
  waiting = false;

  constructor(campaign) {
    this.campaign = campaign;
    this.slot = `cardledger.outbox.${campaign.id}.${campaign.me.id}`;
  }

  async send(command, body) {
    if (this.busy) throw new Problem({ detail: "Your last move is still on its way. Wait for its answer." });
    return this.#deliver({ command, body, key: newKey(), time: Date.now() });
  }

  /** Finish sending what this tab was sending when it was reloaded. */
  async resume() {
    const letter = JSON.parse(sessionStorage.getItem(this.slot));
    if (letter && Date.now() - letter.time < FRESH_FOR) await this.#deliver(letter);
  }

  async #deliver(letter) {
    this.busy = true;
    sessionStorage.setItem(this.slot, JSON.stringify(letter));
    try {
      const result = await this.#insist(letter);
      await this.campaign.reach(result.position);
      return result;
    } finally {
      sessionStorage.removeItem(this.slot);
      this.busy = this.waiting = false;
      this.campaign.changed();
    }
  }

  async #insist({ command, body, key }) {
    for (let tries = 0; ; tries++) {
      try {
        return await this.campaign.post(`/commands/${command}`, body, { headers: { "Idempotency-Key": key } });
      } catch (problem) {
        if (!problem.passing) throw problem;
        this.waiting = true;
        this.campaign.changed();
        await backOff(tries);
      }
    }
  }
}
