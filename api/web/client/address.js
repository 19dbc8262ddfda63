// Where the reader is, as the URL's fragment. A fragment never reaches the server.

export const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A whole number from 1 up, or undefined for whatever else a link may hold. */
export const numberIn = (text) => (/^0*[1-9]\d*$/.test(text) ? Number(text) : undefined);

export const hrefOf = (place) => `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

export const linkTo = (place) => new URL(hrefOf(place), location.href).href;

export function go(place) {
  location.hash = hrefOf(place);
}

/** Change the address without a step for the Back button, and without telling the router. */
export const rewrite = (place) => history.replaceState(null, "", hrefOf(place));

/** Show whatever the address names afresh. */
export const revisit = () => dispatchEvent(new Event("hashchange"));
