// The tokens that this browser keeps. Each tab remembers its own seat, so one person can hold several.

const SEATS = "cardledger.seats";
const HOST = "cardledger.host";
const CREATOR = "cardledger.creator";
const DEMO = "cardledger.demo";
const tabKey = (campaign) => `cardledger.seat.${campaign}`;
const linksKey = (campaign) => `cardledger.links.${campaign}`;

/** `{campaign, token, member, key, name, title, game, forkedAt, since}`, the latest used first. */
export const seats = () => JSON.parse(localStorage.getItem(SEATS) ?? "[]");

/** A tab with no seat of its own gets the browser's first, so that trying another's link does not displace it. */
export function tokenFor(campaign) {
  const held = seats().filter((seat) => seat.campaign === campaign);
  return sessionStorage.getItem(tabKey(campaign)) ?? held.sort((a, b) => (a.since ?? 0) - (b.since ?? 0))[0]?.token;
}

export const sitDown = (campaign, token) => sessionStorage.setItem(tabKey(campaign), token);

export function rememberSeat(seat) {
  // A key may end, so it never takes the place of the member's own link.
  const isSame = (other) => other.campaign === seat.campaign && other.member === seat.member && other.key === seat.key;
  const { since } = seats().find(isSame) ?? { since: Date.now() };
  localStorage.setItem(SEATS, JSON.stringify([{ ...seat, since }, ...seats().filter((other) => !isSame(other))]));
  sitDown(seat.campaign, seat.token);
}

export function forgetSeat(campaign, token) {
  localStorage.setItem(SEATS, JSON.stringify(seats().filter((seat) => seat.token !== token)));
  sessionStorage.removeItem(tabKey(campaign));
  sessionStorage.removeItem(linksKey(campaign));
}

/** By member, the tokens that this tab was given to hand out. The server tells each only once. */
export const issuedTokens = (campaign) => JSON.parse(sessionStorage.getItem(linksKey(campaign)) ?? "{}");

export const keepIssuedToken = (campaign, member, token) =>
  sessionStorage.setItem(linksKey(campaign), JSON.stringify({ ...issuedTokens(campaign), [member]: token }));

export const hostToken = () => localStorage.getItem(HOST);

export const rememberHost = (token) => localStorage.setItem(HOST, token);

export const forgetHost = () => localStorage.removeItem(HOST);

/** One of the host's keys, which only creates campaigns. */
export const creatorKey = () => localStorage.getItem(CREATOR);

export const rememberCreator = (token) => localStorage.setItem(CREATOR, token);

export const forgetCreator = () => localStorage.removeItem(CREATOR);

export const demoKey = () => sessionStorage.getItem(DEMO);

export const rememberDemo = (key) => sessionStorage.setItem(DEMO, key);
