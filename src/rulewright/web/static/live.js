// The socket that brings news, opened again from the same cursor whenever it is lost.

import { tableUrl } from "./requests.js";

// The server speaks every 20 seconds, and a phone can lose a socket with no close event.
const SILENCE = 45_000;

export function listen({ cursor, onNews, onConnection }) {
  let socket, timer;
  let wait = 250;

  function connectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }

  function connect() {
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    const url = tableUrl("/api/tables/ID/live", { format: "html", after: cursor });
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    connectIn(SILENCE);
    socket.onopen = () => {
      wait = 250;
      onConnection(true);
    };
    socket.onmessage = ({ data }) => {
      connectIn(SILENCE);
      const news = JSON.parse(data);
      cursor = news.cursor ?? cursor;
      onNews(news);
    };
    socket.onclose = () => {
      onConnection(false);
      connectIn((wait = Math.min(wait * 2, 3000)));
      reloadIfRefused();
    };
  }

  // A socket cannot say why it was refused. If the seat is gone, or a backup has been restored, the page can.
  async function reloadIfRefused() {
    const reply = await fetch(tableUrl("/api/tables/ID/events", { after: cursor })).catch(() => null);
    if ([400, 401, 404].includes(reply?.status)) location.reload();
  }

  addEventListener("offline", () => onConnection(false));
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}
