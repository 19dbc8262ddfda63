// One seat at one campaign: the table as it stands, kept up to date. It fires `change`.

import { backOff, coalesced, Problem, request } from "./api.js";
import { Outbox } from "./outbox.js";
import { listen } from "./stream.js";

const RECENT_EVENTS = 40;
// These change how earlier events read, or who may read them.
const REWORDING = ["Rewound", "Retconned", "TextErased", "MemberRenamed", "CharacterRenamed", "SecretsUnsealed", "CharacterAssigned", "SettingsChanged"];
// How long the stream has to bring the table after the reader's own move.
const STREAM_PATIENCE = 1500;

export class Campaign extends EventTarget {
  /** `connecting`, `live`, `lost`, or `refused` once the token has stopped working. */
  connection = "connecting";
  /** Whether any session has started. */
  hasBegun = false;
  /** How often the table has been read afresh. Any event that was fetched before the latest time may be out of date. */
  readings = 0;
  #open = new AbortController();

  constructor(id, token) {
    super();
    this.id = id;
    this.token = token;
    this.path = `v1/campaigns/${encodeURIComponent(id)}`;
  }

  static async open(id, token) {
    const campaign = new Campaign(id, token);
    [campaign.me] = await Promise.all([campaign.get("/me"), campaign.#read()]);
    campaign.game = await request(`v1/games/${campaign.table.game}`);
    campaign.outbox = new Outbox(campaign);
    campaign.#listen();
    return campaign;
  }

  get isGm() {
    return this.me.role === "gm";
  }

  get closed() {
    return this.#open.signal.aborted;
  }

  get(path, query, options) {
    return request(this.path + path, { token: this.token, query, ...options });
  }

  post(path, json, options) {
    return request(this.path + path, { method: "POST", token: this.token, json, ...options });
  }

  command(name) {
    return this.game.commands.find((command) => command.name === name);
  }

  /** The address of one of its screens. It holds no token. */
  place(view, more) {
    return { campaign: this.id, view, ...more };
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  close() {
    this.#open.abort();
  }

  /** Read the table again, for as long as that takes. */
  refresh = coalesced(async () => {
    for (let tries = 0; !this.closed; tries++) {
      try {
        await this.#read();
        if (tries) this.connection = "live";
        return this.changed();
      } catch (problem) {
        this.#lose(problem);
        if (!problem.passing) return;
        await backOff(tries);
      }
    }
  });

  async #read() {
    // All is read as of the table's position. Should play move on meanwhile, the stream will say that it is behind.
    const table = await this.get("");
    const [offered, page] = await Promise.all([
      this.get("/actions", { at: table.position }),
      this.get("/events", { order: "desc", before: table.position + 1, limit: RECENT_EVENTS }),
    ]);
    this.hasBegun ||= table.session !== null || (await this.get("/events", { type: "SessionStarted", limit: 1 })).events.length > 0;
    this.readings++;
    if (table.position >= (this.table?.position ?? 0)) this.#take(table, offered, page.events.reverse());
  }

  #take(table, offered, recent) {
    // Trying a blocked action is how one learns whose real cards it waits for.
    const actions = [...offered.actions, ...offered.blocked];
    const refusals = new Map(offered.stale_requests.map(({ request, detail }) => [request, detail]));
    if (this.me) this.me.name = table.members.find(({ id }) => id === this.me.id).name;
    Object.assign(this, { table, actions, refusals, recent });
  }

  #follow({ table, actions }, events) {
    const news = events.filter(({ position }) => position > this.table.position);
    if (!news.length) return;
    if (news[0].position !== this.table.position + 1 || news.some(({ type }) => REWORDING.includes(type))) return void this.refresh();
    this.hasBegun ||= news.some(({ type }) => type === "SessionStarted");
    this.#take(table, actions, [...this.recent, ...news].slice(-RECENT_EVENTS));
    this.changed();
  }

  /** Wait until the table has come as far as a position. It is read only if the stream does not bring it. */
  async reach(position) {
    const deadline = AbortSignal.timeout(STREAM_PATIENCE);
    while (this.table.position < position && this.connection === "live" && !document.hidden && !deadline.aborted) {
      await new Promise((resolve) => {
        this.addEventListener("change", resolve, { once: true, signal: deadline });
        deadline.addEventListener("abort", resolve);
      });
    }
    if (this.table.position < position) await this.refresh();
  }

  #listen() {
    listen({
      path: `${this.path}/stream`,
      token: this.token,
      signal: this.#open.signal,
      after: () => this.table.head,
      onOpen: () => {
        this.connection = "live";
        this.changed();
      },
      onNews: (copy, events) => this.#follow(copy, events),
      onLost: (problem) => {
        this.#lose(problem);
        // A server with no stream to spare still answers reads.
        if (problem.status === 429) this.refresh();
      },
    });
  }

  #lose(problem) {
    if (!(problem instanceof Problem)) throw problem;
    this.connection = problem.status === 401 ? "refused" : "lost";
    this.changed();
  }
}
