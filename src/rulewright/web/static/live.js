// The socket that brings news, opened again from the same cursor whenever it is lost.

// The server speaks every 20 seconds, and a phone can lose a socket with no close event.
const SILENCE = 45_000;

export function listen({ table, cursor, onNews, onConnection }) {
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
    const url = new URL(`/api/tables/${table}/live?format=html&after=${cursor}`, location.href);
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
    };
  }

  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}
