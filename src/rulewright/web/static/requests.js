// Talking to the server.

/** The server said no, and why. Any other error is the network's. */
export class Refusal extends Error {
  constructor(message, reply) {
    super(message);
    this.reply = reply;
  }
}

/** The server is busy, and asks for the same request again a little later. */
export class Busy extends Refusal {}

export async function post(url, body = {}, token = "", signal = undefined) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const sent = body instanceof Blob ? body : new Blob([JSON.stringify(body)]);
  // A request outlives its page only with keepalive, which browsers allow for 64 kB at a time.
  const response = await fetch(url, { method: "POST", headers, body: sent, signal, keepalive: document.hidden && sent.size < 60_000 });
  if (response.ok) return response;
  if (response.status === 413) throw new Refusal("That is too large to send.");
  const reply = await response.json().catch(() => null);
  // That is a proxy speaking for a server that is away.
  if (!reply && response.status > 500) throw new Error(response.statusText);
  throw new (response.status === 429 ? Busy : Refusal)(reply?.message ?? `The server failed (${response.status}).`, reply);
}

/** Each line of a reply that comes as one JSON value a line. */
export async function* streamed(url, body, signal) {
  const response = await post(url, body, "", signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

export function explain(error) {
  return error instanceof Refusal ? error.message : "Cannot reach the server. Is it still running?";
}

/** Trade a key or token in the link's fragment, which no server log sees, for a cookie. */
export async function tradeFragment() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [key, token] = [fragment.get("key"), fragment.get("token")];
  if (!key && !token) return;
  history.replaceState(null, "", location.pathname);
  await post(key ? "/api/session" : `/api${location.pathname}/session`, {}, key ?? token);
  // The address no longer names a seat, so this opens the one that was just traded for.
  location.reload();
}

/** One of this table's routes. It says which seat this is, and if the referee is viewing as a player. */
export function tableUrl(route, query = {}) {
  const url = new URL(route.replace("ID", document.body.dataset.table) + location.search, location.href);
  for (const [name, value] of Object.entries({ seat: document.body.dataset.seat, ...query })) url.searchParams.set(name, value);
  return url;
}

// Phones on plain HTTP have no crypto.randomUUID.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
