// A game's websocket. A connection can die without closing, so the server is asked regularly to answer.
const BEAT = 10_000, PATIENCE = 8_000, FIRST_PATIENCE = 60_000, LONGEST_PAUSE = 3_000; // milliseconds
let socket, lose, watchdog, retry, isLive = false, pings = 0;
let unconfirmed = 0; // the ping that followed the last request, or "news" after a move; 0 once that has come

/** Connect, and again whenever the connection is lost. `onlost` is told whether a request may have been too. */
export function connect(path, hello, handlers, pause = 250) {
  disconnect();
  const url = new URL(path, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onopen = () => socket.send(hello);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    [isLive, pause, watchdog] = [true, 250, clearTimeout(watchdog)];
    if ((message.pong ?? "news") === unconfirmed) unconfirmed = 0;
    if (!message.pong) handlers.onmessage(message);
  };
  socket.onclose = lose = () => {
    const isInDoubt = unconfirmed !== 0;
    disconnect();
    handlers.onlost(isInDoubt);
    retry = setTimeout(connect, pause, path, hello, handlers, Math.min(2 * pause, LONGEST_PAUSE));
  };
  watchdog = setTimeout(lose, FIRST_PATIENCE);
}

export function disconnect() {
  clearTimeout(retry);
  [isLive, unconfirmed, watchdog] = [false, 0, clearTimeout(watchdog)];
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  socket?.close();
}

/** Whether it could be sent. A move is always answered; the answer to a ping confirms any other request before it. */
export function request(message) {
  if (!isLive) return false;
  send(message);
  if (!message.play) ping();
  unconfirmed = message.play ? "news" : pings;
  return true;
}

function ping() {
  if (isLive) send({ ping: ++pings });
}

function send(message) {
  socket.send(JSON.stringify(message));
  watchdog ??= setTimeout(lose, PATIENCE);
}

setInterval(ping, BEAT);
for (const event of ["online", "offline", "pageshow", "visibilitychange"]) addEventListener(event, ping);
