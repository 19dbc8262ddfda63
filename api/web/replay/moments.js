// Reads one moment of the past: the table, the command that led to it, and the table before that command.

const MOST_EVENTS_TOLD = 8;
const STRIDE = 50;

export async function readMoment(campaign, { at, as }) {
  const [table, page] = await Promise.all([
    campaign.get("", { at, as }),
    campaign.get("/events", { at, as, order: "desc", limit: MOST_EVENTS_TOLD }),
  ]);
  const began = page.events[0].command.position;
  const events = page.events.filter((event) => event.position >= began).reverse();
  const before = began > 1 ? await campaign.get("", { at: began - 1, as }) : null;
  return { table, before, events };
}

/** The last position of the command before the one at a position. */
export async function commandBefore(campaign, at) {
  const { events } = await campaign.get("/events", { after: at - 1, limit: 1 });
  return Math.max(1, events[0].command.position - 1);
}

/** The last position of the command that the next event belongs to. */
export async function commandAfter(campaign, at) {
  let began = null;
  for (let after = at; ; ) {
    const { events, next } = await campaign.get("/events", { after, limit: STRIDE });
    began ??= events[0]?.command.position;
    const following = events.find((event) => event.command.position !== began);
    if (following) return following.position - 1;
    after = events.at(-1)?.position ?? after;
    if (!next) return after;
  }
}
