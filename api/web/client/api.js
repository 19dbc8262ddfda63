// Requests to the API. Every failure, a lost connection included, is a Problem.

const PATIENCE = 20_000;

export class Problem extends Error {
  constructor(details) {
    super(details.detail);
    Object.assign(this, details);
  }

  /** Whether the same request might succeed later. Status 0 means that no answer came. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

const unreachable = () => new Problem({ status: 0, code: "unreachable", detail: "The server cannot be reached." });

/** `read` takes the body from the response. The path is relative, so a proxy may serve the page anywhere. */
export async function request(path, options = {}) {
  const { method = "GET", token, query = {}, json, body, headers = {}, read = (answer) => answer.json() } = options;
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== ""));
  const sent = { ...headers };
  // A link that a chat program has cut short may end in an ellipsis, which no header can carry.
  if (/[^ -~]/.test(token ?? "")) throw new Problem({ status: 401, detail: "This link is damaged. Ask for it again." });
  if (token) sent.Authorization = `Bearer ${token}`;
  if (json) sent["Content-Type"] = "application/json";
  // Files take as long as they take.
  const signal = options.signal ?? (body || options.read ? undefined : AbortSignal.timeout(PATIENCE));
  try {
    const url = String(search) ? `${path}?${search}` : path;
    const answer = await fetch(url, { method, headers: sent, body: json ? JSON.stringify(json) : body, signal });
    if (answer.ok) return await read(answer);
    const ours = answer.headers.get("Content-Type")?.startsWith("application/problem+json");
    throw new Problem(ours ? await answer.json() : { status: answer.status, detail: `The server answered ${answer.status}.` });
  } catch (error) {
    throw error instanceof Problem ? error : unreachable();
  }
}

export const asBlob = (answer) => answer.blob();

export const asText = (answer) => answer.text();

/** The wait before another try: longer each time, and cut short when the network returns. */
export function backOff(tries) {
  return new Promise((resolve) => {
    const done = () => {
      removeEventListener("online", done);
      resolve();
    };
    addEventListener("online", done);
    setTimeout(done, Math.min(250 * 2 ** tries, 5000));
  });
}

/** Wraps a task so that one runs at a time. Calls made meanwhile come to one more run. */
export function coalesced(task) {
  let running = Promise.resolve();
  let queued = null;
  const run = () => {
    queued = null;
    return task();
  };
  return () => (queued ??= running = running.then(run, run));
}
