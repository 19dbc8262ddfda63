// Idempotency keys, by which the server knows a request that is sent again.

export const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");

/** Wraps `post(asked, options)`. The same `asked` keeps its key, so a try after a lost answer makes nothing new. */
export function postingOnce(post) {
  const keys = new Map();
  return (asked, options) => {
    const text = JSON.stringify(asked);
    if (!keys.has(text)) keys.set(text, newKey());
    return post(asked, { ...options, headers: { "Idempotency-Key": keys.get(text) } });
  };
}
