// The tokens that this browser keeps. Each tab remembers its own seat, so one person can hold several.

const SEATS = "cardledger.seats";
const HOST = "cardledger.host";
const tabKey = (campaign) => `cardledger.seat.${campaign}`;

/** `{campaign, token, member, name, title, game}`, the latest used first. */
export const seats = () => JSON.parse(localStorage.getItem(SEATS) ?? "[]");

export const tokenFor = (campaign) =>
  sessionStorage.getItem(tabKey(campaign)) ?? seats().find((seat) => seat.campaign === campaign)?.token;

export const sitDown = (campaign, token) => sessionStorage.setItem(tabKey(campaign), token);

export function rememberSeat(seat) {
  const others = seats().filter((old) => old.campaign !== seat.campaign || old.member !== seat.member);
  localStorage.setItem(SEATS, JSON.stringify([seat, ...others]));
  sitDown(seat.campaign, seat.token);
}

export function forgetSeat(campaign, token) {
  localStorage.setItem(SEATS, JSON.stringify(seats().filter((seat) => seat.token !== token)));
  sessionStorage.removeItem(tabKey(campaign));
}

export const hostToken = () => localStorage.getItem(HOST);

export const rememberHost = (token) => localStorage.setItem(HOST, token);

export const forgetHost = () => localStorage.removeItem(HOST);
