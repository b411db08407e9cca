// A game under way. The server sends all that there is to show; the page sends back an action's text.
import { awaitAdvice, clearAdvice, showAdvice } from "./advice.js";
import { $, cardFinder, drawing, make, refill, showReference } from "./parts.js";
import { keepSeat, seatsHeld } from "./recent.js";
import { face, narrowBoard } from "./ring.js";
import { narrowRows } from "./rows.js";
import { offerGuide, showTerms } from "./teaching.js";
import { lang, say } from "./words.js";

const AT_ONCE = 12; // choices; more are offered in two steps
const DOUBLE_CLICK = 400; // milliseconds
const PHONE = matchMedia("(max-width: 860px)"); // as in style.css
const WIDEST = 450; // pixels: a phone cannot shrink a wider picture and leave it readable
let socket, retry, news, steps, cards, terms, address, isLooking, byKeyboard, pressedAt = -Infinity;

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
  // An invitation shows nothing secret, and is not used up, until its reader takes the seat.
  isLooking = !seatsHeld().includes(location.hash);
  $("#door button").onclick = () => {
    leaveGame();
    isLooking = false;
    connect(id, key, 250);
  };
  connect(id, key, 250);
}

function connect(id, key, wait) {
  const url = new URL(`tables/${encodeURIComponent(id)}?lang=${lang()}${isLooking ? "&look" : ""}`, location.href);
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
  if (message.advice) return message.token === news.screen.token && showAdvice(message, { play, goTo: lookAt });
  $("#notice").textContent = message.error ?? "";
  $("#game").className = "";
  if (message.error && $("#advice .working")) clearAdvice();
  if (message.error) return;
  if (message.reference || message.screen.token !== news.screen.token) clearAdvice();
  const ending = message.screen.result && (message.reference || !news.screen.result);
  news = message;
  if (news.reference) arrive();
  steps = [...(steps ?? []).slice(0, news.since), ...news.steps];
  showDoor();
  showSeats();
  showBoard();
  showChoices();
  showStatus();
  showLog();
  if (ending) $("#status").scrollIntoView({ block: "nearest" });
}

function arrive() {
  const { title } = news.reference, hash = location.hash;
  ({ cards, terms } = news.reference);
  offerGuide(news.reference);
  $("#title").textContent = title;
  $("#name").value = "";
  $("#watch-link").replaceChildren(link(say("watchLink"), address()));
  showReference($("#game .reference"), news.reference);
  if (news.seat === null) return;
  keepSeat({ hash, title, names: news.seats.map((seat) => seat.name).join(" / "), date: Date.now() });
}

function showDoor() {
  const seat = news.seats[news.invited], table = location.hash.split("/")[0];
  $("#door").hidden = !seat;
  if (!seat) return;
  const isSeated = seatsHeld().some((hash) => hash.startsWith(`${table}/`));
  $("#door p").textContent = say(isSeated ? "notYours" : seat.joined ? "taken" : "invitation", seat.name);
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
  $("#trouble").textContent = news.trouble ?? "";
  if (!result) {
    const { name, kind } = seats[view.to_move];
    if (view.to_move === seat) announce("yours", say("yourTurn"), prompt);
    else announce("waiting", say(["host", "friend"].includes(kind) ? "theirTurn" : "thinking", name), prompt);
  } else if (news.board.ply < news.ply) announce("past", say("lookingBack"));
  else if (result.winner === null) announce("over", say("draw"), result.text);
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
  const { board: { picture, text, ply, ring, rows }, screen: { result, actions } } = news;
  refill($("#picture"), picture ?? text, () => [picture ? drawing(picture) : make("pre", {}, text)]);
  const isWide = Boolean(ring) || $("#picture svg")?.viewBox.baseVal.width > WIDEST;
  $("#board").classList.toggle("wide", isWide);
  $("#board").classList.toggle("short", Boolean(rows));
  const legal = actions.map((action) => action.text);
  refill($("#narrow"), [ring ?? rows ?? picture ?? text, news.seats, legal], () =>
    ring ? narrowBoard(ring, news.seats) : rows ? narrowRows(rows, news.seats, legal) : stacked(text));
  $("#zoom").textContent = say(isWide && PHONE.matches ? "showPicture" : "zoom");
  $("#zoom").hidden = $("#in-words").hidden = !picture;
  $("#in-words p").textContent = text;
  $("#review").hidden = $("#again").hidden = !result;
  $("#place").textContent = say("place", ply, news.ply);
  // While the slider is in use it runs ahead of the server, and must not be pulled back.
  if (!result || news.reference || +$("#ply").max !== news.ply) Object.assign($("#ply"), { max: news.ply, value: ply });
}

/** The parts that the picture marks, one below the other; or else the board in words. */
function stacked(text) {
  const whole = $("#picture svg"), parts = [...(whole?.querySelectorAll("[data-part]") ?? [])];
  const cutOut = (frame) => {
    const copy = whole.cloneNode(true), size = ["x", "y", "width", "height"].map((name) => frame.getAttribute(name));
    copy.setAttribute("viewBox", size.join(" "));
    copy.removeAttribute("width");
    copy.removeAttribute("height");
    return copy;
  };
  if (!parts.length) return [make("pre", {}, text)];
  return [make("b", {}, text.split("\n")[0]), ...parts.map(cutOut), make("small", {}, say("panelKey"))];
}

function showChoices() {
  const { actions, token, prompt, result } = news.screen;
  $("#hint").hidden = !news.hints || actions.length < 2;
  $("#judge").hidden = !result || news.seat === null;
  refill($("#choices"), [token, actions], choices);
  showTerms(terms, actions.length ? `${prompt}\n${$("#choices").innerText}` : "");
  if (byKeyboard && document.activeElement === document.body) ($("#choices button") ?? $("#review button")).focus();
}

/** The buttons: those of the group that is `opened`, or else all, with groups folded if there are many. */
function choices(opened) {
  const { prompt, view } = news.screen, actions = [...news.screen.actions];
  // The rules list the current pattern first, which would move the buttons from turn to turn.
  if (view.question === "pattern") actions.sort((a, b) => a.text.localeCompare(b.text));
  const groups = Map.groupBy(actions, (action) => action.group);
  const named = cardFinder(cards, news.seats.map((seat) => seat.name)), asking = named(prompt);
  const { ring } = news.board;
  const button = (label, properties, members = []) => {
    if (!ring) {
      const told = named(label).filter((card) => !asking.includes(card) && !label.includes(card.text));
      return make("button", properties, label, told.map((card) => make("small", {}, card.text)));
    }
    const ids = [...new Set(members.flatMap((text) => ring.concerns[text] ?? []))];
    const told = members.length > 1 && ids.length > 1 ? [] : ids.map((id) => ring.cards.find((card) => card.id === id));
    return make("button", properties, label, told.map((card) => face(card, label)));
  };
  const action = ({ text, label }) =>
    button(label, { value: text, onclick: (event) => play(text, event), onpointerenter: point, onpointerleave: point }, [text]);
  const turnTo = (label, members) =>
    button(label, { className: "group", onclick: (event) => openGroup(members, event) }, members?.map(({ text }) => text));
  const folded = ([heading, members]) => (members.length > 1 ? turnTo(`${heading} …`, members) : action(members[0]));
  let buttons;
  if (opened) buttons = [turnTo(say("allChoices")), ...opened.map(action)];
  else buttons = actions.length > AT_ONCE && groups.size > 1 ? [...groups].map(folded) : actions.map(action);
  return [...buttons, !ring && buttons.some((each) => each.children.length) && make("small", {}, say("asPrinted"))].filter(Boolean);
}

function openGroup(members, event) {
  if (!pressed(event)) return;
  $("#choices").replaceChildren(...choices(members));
  $("#choices button").focus({ preventScroll: !byKeyboard });
}

/** Light up what the button under the pointer stands for in the picture. */
function point({ type, target }) {
  for (const part of $("#picture").querySelectorAll("[data-action]")) {
    part.classList.toggle("lit", type === "pointerenter" && part.dataset.action === target.value);
  }
}

/** Whether a press counts: new buttons can arrive between the two halves of a double click. They start in view. */
function pressed({ detail, timeStamp }) {
  if ($("#game").matches(".busy") || (detail > 1 && timeStamp - pressedAt < DOUBLE_CLICK)) return false;
  [pressedAt, byKeyboard] = [timeStamp, detail === 0];
  $("#controls").scrollTop = 0;
  $("#guide").open = false;
  if (PHONE.matches && $("#status").getBoundingClientRect().top < 0) $("#status").scrollIntoView({ block: "center" });
  return true;
}

function play(text, event) {
  if (!pressed(event)) return;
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
  showLatest(steps.slice(Math.max(fresh, 0), ply));
}

/** On a phone the log is far below, so its news is repeated beside the prompt: in brief, if that leaves any. */
function showLatest(fresh) {
  const all = fresh.flatMap(({ by, events }) => events.map((event) => ({ ...event, by })));
  const brief = all.filter((line) => !line.minor), lines = brief.length && !news.screen.result ? brief : all;
  const paragraphs = () => lines.map(({ text, by }) => make("p", { className: `seat-${by}` }, text));
  refill($("#latest"), lines, () => [lines.length && make("div", {}, paragraphs())]);
}

const stepBy = (plies) => goTo(+$("#ply").value + plies);

function lookAt(ply) {
  goTo(ply);
  if (PHONE.matches) $("#board").scrollIntoView();
}

function goTo(ply) {
  $("#ply").value = Math.max(0, Math.min(news.ply, ply));
  send({ at: +$("#ply").value });
}

$("#picture").onclick = $("#narrow").onclick = (event) => {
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
for (const [button, kind] of [["#hint", "hint"], ["#judge", "review"]]) {
  $(button).onclick = () => {
    awaitAdvice();
    $("#advice").scrollIntoView({ block: "nearest" });
    send({ [kind]: true });
  };
}
$("#resign").onclick = () => $("#sure").showModal();
$("#really").onclick = () => send({ resign: true });
