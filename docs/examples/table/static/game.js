// A game under way. The server sends all that there is to show; the page sends back an action's text.
import { $, drawing, make, recall, refill, remember, showReference } from "./parts.js";
import { lang, say } from "./words.js";

const AT_ONCE = 12; // choices; more are offered in two steps
const DOUBLE_CLICK = 400; // milliseconds
let socket, retry, news, steps, address, byKeyboard, playedAt = -Infinity;

export function leaveGame() {
  clearTimeout(retry);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
}

export function openGame(id, key) {
  address = (...parts) => `${location.href.split("#")[0]}#${[id, ...parts].join("/")}`;
  $("#game").className = "empty";
  $("#title").textContent = "";
  announce("waiting", say("connecting"));
  connect(id, key, 250);
}

function connect(id, key, wait) {
  const url = new URL(`tables/${encodeURIComponent(id)}?lang=${lang()}`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onopen = () => socket.send(key);
  socket.onmessage = ({ data }) => {
    wait = 250;
    receive(JSON.parse(data));
  };
  socket.onclose = () => {
    $("#game").classList.add("busy");
    announce("trouble", say("offline"));
    retry = setTimeout(connect, wait, id, key, Math.min(2 * wait, 3000));
  };
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function receive(message) {
  if (message.final) {
    leaveGame();
    return announce("trouble", message.error);
  }
  $("#notice").textContent = message.error ?? "";
  $("#game").className = "";
  if (message.error) return;
  news = message;
  if (news.reference) arrive();
  steps = [...(steps ?? []).slice(0, news.since), ...news.steps];
  showSeats();
  showBoard();
  showChoices();
  showStatus();
  showLog();
}

function arrive() {
  const { title } = news.reference, hash = location.hash;
  $("#title").textContent = title;
  $("#name").value = "";
  $("#watch-link").replaceChildren(link(say("watchLink"), address()));
  showReference($("#game .reference"), news.reference);
  if (news.seat === null) return;
  const entry = { hash, title, names: news.seats.map((seat) => seat.name).join(" / "), date: Date.now() };
  remember("recent", [entry, ...recall("recent", []).filter((other) => other.hash !== hash)].slice(0, 8));
}

function link(caption, value) {
  const input = make("input", { readOnly: true, value, onfocus: () => input.select() });
  const onclick = async ({ target }) => {
    input.focus(); // if the browser keeps its clipboard shut, the link is at least selected
    await navigator.clipboard?.writeText(value).then(() => (target.textContent = say("copied")), () => {});
  };
  const button = make("button", { type: "button", onclick }, say("copy"));
  return make("div", { className: "row" }, make("label", {}, make("span", {}, caption), input), button);
}

function announce(mood, headline, detail = "") {
  $("#status").className = mood;
  refill($("#headline"), headline, () => [headline]);
  refill($("#prompt"), detail, () => [detail]);
  document.title = [headline, $("#title").textContent].filter(Boolean).join(" - ");
}

function showStatus() {
  const { seats, seat, screen: { result, view, prompt } } = news;
  if (!result) {
    const { name, kind } = seats[view.to_move];
    if (view.to_move === seat) announce("yours", say("yourTurn"), prompt);
    else announce("waiting", say(["host", "friend"].includes(kind) ? "theirTurn" : "thinking", name), prompt);
  } else if (result.winner === null) announce("over", say("draw"), result.text);
  else if (result.winner === seat) announce("over won", say("youWin"), result.text);
  else announce("over", say("wins", seats[result.winner].name), result.text);
}

function showSeats() {
  const { seats, seat, watchers, board, screen: { view, result } } = news;
  const chips = seats.map(({ name, kind, joined, here }, n) => {
    const out = view.out?.[n] && !result, absent = ["host", "friend"].includes(kind) && !here;
    const note = out ? "out" : n === seat ? "you" : absent && (joined ? "away" : "invited");
    const parts = [make("bdi", { className: "dot" }, name), note && make("small", {}, say(note))];
    const className = `seat-${n} ${out ? "out" : ""}`, score = board.scores && make("b", {}, `${board.scores[n]}`);
    return make("li", { className, ariaCurrent: n === view.to_move }, parts, score);
  });
  const audience = seat === null ? say("watching") : watchers && say("watchers", watchers);
  $("#seats").replaceChildren(...chips, audience ? make("li", { className: "audience" }, audience) : "");
  const invited = result ? [] : seats.filter((each) => each.invitation);
  refill($("#invitations"), [invited, lang()], () =>
    invited.map(({ name, invitation }) => link(say("invite", name), address(invitation))),
  );
  // A friend is asked for a name at the top of the page, until there is one.
  const place = $(seats[seat]?.kind === "friend" && !seats[seat].named && !result ? "#welcome" : "#own");
  if ($("#naming").parentNode !== place) place.prepend($("#naming"));
  $("#own").hidden = seat === null;
  $("#name").placeholder = seats[seat]?.name ?? "";
  $("#resign").hidden = Boolean(result || view.out?.[seat]);
}

function showBoard() {
  const { board: { picture, text, ply }, screen: { result } } = news;
  refill($("#picture"), picture ?? text, () => [picture ? drawing(picture) : make("pre", {}, text)]);
  $("#zoom").hidden = $("#in-words").hidden = !picture;
  $("#in-words p").textContent = text;
  $("#review").hidden = !result;
  $("#place").textContent = say("place", ply, news.ply);
  // While the slider is in use it runs ahead of the server, and must not be pulled back.
  if (!result || news.reference || +$("#ply").max !== news.ply) Object.assign($("#ply"), { max: news.ply, value: ply });
}

function showChoices() {
  const { actions, token } = news.screen, groups = Map.groupBy(actions, (action) => action.group);
  const button = ({ text, label }) =>
    make("button", { value: text, onclick: (event) => play(text, event), onpointerenter: point, onpointerleave: point }, label);
  refill($("#groups"), [token, actions], () => {
    if (actions.length <= AT_ONCE || groups.size === 1 || groups.size === actions.length) {
      $("#choices").replaceChildren(...actions.map(button));
      return [];
    }
    $("#choices").replaceChildren(make("small", {}, say("pickGroup")));
    return [...groups].map(([heading, members]) => {
      const onclick = ({ currentTarget }) => {
        for (const each of $("#groups").children) each.ariaPressed = each === currentTarget;
        $("#choices").replaceChildren(...members.map(button));
        $("#choices").scrollIntoView({ block: "nearest" });
      };
      return make("button", { ariaPressed: false, onclick }, `${heading} …`);
    });
  });
  if (byKeyboard && document.activeElement === document.body) $("#controls button").focus();
}

/** Light up what the button under the pointer stands for in the picture. */
function point({ type, target }) {
  for (const part of $("#picture").querySelectorAll("[data-action]")) {
    part.classList.toggle("lit", type === "pointerenter" && part.dataset.action === target.value);
  }
}

function play(text, { detail, timeStamp }) {
  // The next question can arrive between the two halves of a double click.
  if ($("#game").matches(".busy") || (detail > 1 && timeStamp - playedAt < DOUBLE_CLICK)) return;
  [playedAt, byKeyboard] = [timeStamp, detail === 0];
  $("#game").classList.add("busy");
  send({ play: text, token: news.screen.token });
}

function showLog() {
  const log = $("#log"), { ply } = news.board, { result } = news.screen;
  while (log.children.length > news.since) log.lastChild.remove();
  for (const { by, events } of news.steps) {
    const lines = events.map(({ text, minor }) => make("p", { className: minor ? "minor" : "" }, text));
    log.append(make("li", { className: `seat-${by}` }, lines));
  }
  // What is new to a player is their own last move and all since; to others, the last move.
  const own = result ? -1 : steps.findLastIndex((step) => step.by === news.seat);
  const fresh = own < 0 ? ply - 1 : own;
  [...log.children].forEach((item, n) => {
    item.hidden = n >= ply;
    item.classList.toggle("fresh", n >= fresh);
  });
  if (news.steps.length || result) log.scrollTop = log.scrollHeight;
}

function stepBy(plies) {
  $("#ply").value = Math.max(0, Math.min(news.ply, +$("#ply").value + plies));
  send({ at: +$("#ply").value });
}

$("#picture").onclick = (event) => {
  const text = event.target.closest("[data-action]")?.dataset.action;
  if (news.screen.actions.some((action) => action.text === text)) play(text, event);
};
$("#zoom").onclick = ({ target }) => (target.ariaPressed = $("#picture").classList.toggle("zoomed"));
$("#ply").oninput = () => stepBy(0);
for (const button of document.querySelectorAll("[data-step]")) button.onclick = () => stepBy(+button.dataset.step);
$("#minor").onchange = () => ($("#log").scrollTop = $("#log").scrollHeight);
$("#naming").onsubmit = (event) => {
  event.preventDefault();
  send({ name: $("#name").value });
};
$("#resign").onclick = () => $("#sure").showModal();
$("#really").onclick = () => send({ resign: true });
