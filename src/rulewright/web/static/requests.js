// Talking to the server.

/** The server said no, and why. Any other error is the network's. */
export class Refusal extends Error {}

export async function post(url, body = {}, token = "") {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (response.ok) return response;
  if (response.status === 413) throw new Refusal("That is too large to send. Keep it under 1 MB.");
  const reply = await response.json().catch(() => ({ message: `The server failed (${response.status}).` }));
  throw new Refusal(reply.message);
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
  location.reload();
}
