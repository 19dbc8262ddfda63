// Idempotency keys, by which the server knows a request that is sent again.

export const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");

/** Wraps `post(json, options)`. The same body keeps its key, so a try after a lost answer makes nothing new. */
export function postingOnce(post) {
  const keys = new Map();
  return (json) => {
    const body = JSON.stringify(json);
    if (!keys.has(body)) keys.set(body, newKey());
    return post(json, { headers: { "Idempotency-Key": keys.get(body) } });
  };
}
