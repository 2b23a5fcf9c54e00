// The socket that brings news, opened again from the same cursor whenever it is lost.

import { tableUrl } from "../requests.js";

// The server speaks every 20 seconds, and a phone can lose a socket with no close event.
const SILENCE = 45_000;
// A request into a dead network may never fail.
const PATIENCE = 10_000;

/** Returns a function that sends a message. One that is lost is made good by the next socket's `greeting`. */
export function listen({ greeting, onNews, onConnection }) {
  const { dataset } = document.body;
  let socket, timer, probe;
  let wait = 250;

  function reconnectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(reconnect, ms);
  }

  function lost() {
    onConnection(false);
    reconnectIn((wait = Math.min(wait * 2, 3000)));
  }

  // Ask over HTTP first. Firefox holds a socket back for up to a minute after others have failed,
  // and a socket cannot say why it was refused.
  async function reconnect() {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    probe?.abort();
    probe = new AbortController();
    const { signal } = probe;
    reconnectIn(PATIENCE);
    const reply = await fetch(tableUrl("/api/tables/ID/events", { after: dataset.cursor }), { signal }).catch(() => null);
    if (signal.aborted) return;
    if (reply?.ok) connect();
    else lost();
    // The seat is gone, or a backup has been restored. The page can say which.
    if ([400, 401, 404].includes(reply?.status)) location.reload();
  }

  function connect() {
    const url = tableUrl("/api/tables/ID/live", { format: "html", after: dataset.cursor });
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    reconnectIn(SILENCE);
    socket.onopen = () => {
      wait = 250;
      socket.send(JSON.stringify(greeting()));
      onConnection(true);
    };
    socket.onmessage = ({ data }) => {
      reconnectIn(SILENCE);
      onNews(JSON.parse(data));
    };
    socket.onclose = lost;
  }

  addEventListener("offline", () => onConnection(false));
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
  addEventListener("online", reconnect);
  connect();
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
