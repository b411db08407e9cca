// A game under way. The server sends all that there is to show; the page sends back an action's text.
import { awaitAdvice, clearAdvice, showAdvice, showProgress } from "./advice.js";
import { isPerson, showCompany } from "./company.js";
import { connect, disconnect, request } from "./connection.js";
import { face, isWordy, laidOut, stacked } from "./layout.js";
import { $, cardFinder, drawing, make, ownName, refill, remember, showReference } from "./parts.js";
import { dropSeat, keepSeat, seatsHeld, seatsKept } from "./recent.js";
import { offerGuide, showTerms } from "./teaching.js";
import { lang, say } from "./words.js";

const AT_ONCE = 12; // choices; more are offered in two steps
const DOUBLE_CLICK = 400; // milliseconds
const PHONE = matchMedia("(max-width: 860px)"); // as in style.css
const WIDEST = 450; // pixels: a phone cannot shrink a wider picture and leave it readable
const SMALLEST = 0.75; // the scale below which a picture is no longer shrunk to fit the window
const orders = new Map(); // of the buttons, for each set of choices met so far
let table, news, steps, byKeyboard, pressedAt = -Infinity;

export function openGame(id, key) {
  // An invitation that was taken in this browser leads to the seat that it was exchanged for.
  const taken = seatsKept().find((entry) => entry.invitation === key && entry.hash.startsWith(`#${id}/`));
  if (taken) return location.replace(taken.hash);
  const kept = seatsKept().find((entry) => entry.hash === location.hash);
  table = { id, key, kept, send, confirm };
  news = undefined;
  $("#game").className = "empty";
  $("#title").textContent = "";
  notify("");
  announce("waiting", say("connecting"));
  // An invitation shows nothing secret, and is not used up, until its reader takes the seat.
  const path = `tables/${encodeURIComponent(id)}?lang=${lang()}${kept ? "" : "&look"}${PHONE.matches ? "&narrow" : ""}`;
  connect(path, kept?.invitation ? `${key}/${kept.invitation}` : key, { onmessage: receive, onlost: lost });
}

/** The new key is made and kept here before the server hears of it, so that a lost answer cannot lose the seat. */
function takeSeat() {
  const { id, key } = table;
  if (!$("#door label").hidden) remember("name", $("#door input").value);
  if (!news.is_invitation) {
    keepSeat({ hash: location.hash });
    return openGame(id, key);
  }
  const own = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  keepSeat({ hash: `#${id}/${own}`, invitation: key, isNew: true });
  location.replace(`#${id}/${own}`);
}

function lost(isInDoubt) {
  $("#game").classList.add("busy");
  announce("trouble", say("offline"));
  if (isInDoubt) notify(say("inDoubt"), "lasting");
  if ($("#advice .working")) clearAdvice();
}

/** A lasting notice stays until the player next does something. */
function notify(text, className = "") {
  Object.assign($("#notice"), { textContent: text, className });
  if (text) $("#notice").scrollIntoView({ block: "nearest" });
}

function send(message) {
  const isSent = request(message);
  notify(isSent ? "" : say("unsent"), isSent ? "" : "lasting");
  return isSent;
}

function confirm(question, answer, act) {
  $("#sure p").textContent = question;
  Object.assign($("#really"), { textContent: answer, onclick: () => void act() });
  $("#sure").showModal();
}

function receive(message) {
  if (message.final) {
    disconnect();
    if (table.kept?.isNew && ["no_table", "invitation_used"].includes(message.code)) dropSeat(table.kept.hash);
    $("#game").classList.add("busy");
    return announce("trouble", message.error);
  }
  if (message.go) {
    keepSeat({ hash: `#${message.go}/${table.key}` });
    return (location.hash = `#${message.go}/${table.key}`);
  }
  if ("progress" in message) return showProgress(message.progress);
  if (message.advice) return message.token === news.screen.token && showAdvice(message, { play, goTo: lookAt });
  $("#game").classList.remove("busy", "empty");
  if (!message.error) return show(message);
  if ($("#advice .working")) clearAdvice();
  notify(message.error);
}

function show(message) {
  if (news?.powers.leave?.length && message.seats[message.seat].left) return (location.hash = "");
  const hasMoved = message.screen?.token !== news?.screen?.token, isEnding = message.stage === "over" && news?.stage !== "over";
  if (hasMoved) clearAdvice();
  if (isEnding || (hasMoved && !$("#notice.lasting"))) notify("");
  const isOffered = message.rematch && news && !news.rematch;
  news = message;
  $("#game").dataset.stage = news.stage;
  $("#game").classList.toggle("undealt", !news.screen);
  if (news.reference) arrive();
  showDoor();
  showCompany(news, table);
  showStatus();
  $("#review").hidden = news.stage !== "over";
  if (!news.screen) return;
  steps = [...(steps ?? []).slice(0, news.since), ...news.steps];
  showBoard();
  showChoices();
  showLog();
  if (isEnding || isOffered) $(isOffered ? "#after" : "#status").scrollIntoView({ block: "nearest" });
}

/** The first news on a connection, or after the deal, has what does not change. */
function arrive() {
  const { title } = (table.reference = news.reference), names = news.seats.map((seat) => seat.name).join(" / ");
  offerGuide(news.reference, !news.hints);
  if (news.stage === "over") $("#guide").open = false;
  $("#title").textContent = title;
  $("#name").value = "";
  $("#door input").value = ownName();
  showReference($("#game .reference"), news.reference);
  if (news.seat === null) return;
  if (table.kept?.isNew && ownName()) request({ name: ownName() });
  table.kept = { hash: location.hash, title, names, isNew: false };
  $("#unkept").hidden = keepSeat(table.kept);
}

function showDoor() {
  const seat = news.seats[news.invited];
  $("#door").hidden = !seat || news.stage === "cancelled";
  if (!seat) return;
  const isSeated = seatsHeld().some((hash) => hash.startsWith(`#${table.id}/`));
  $("#door p").textContent = say(isSeated ? "notYours" : seat.joined ? "taken" : "invitation", seat.name);
  $("#door label").hidden = !news.is_invitation || isSeated;
}

function announce(mood, headline, detail = "") {
  $("#status").className = mood;
  refill($("#headline"), headline, () => [headline]);
  refill($("#prompt"), detail, () => [detail]);
  document.title = [headline, $("#title").textContent].filter(Boolean).join(" - ");
}

function showStatus() {
  const { seats, seat, stage, awaited, screen: { result, view, prompt } = {} } = news;
  $("#trouble").textContent = news.trouble ?? "";
  if (stage === "cancelled") announce("over", say(news.previous ? "calledOff" : "cancelled"));
  else if (stage === "choosing") {
    if (awaited.includes(seat)) announce("yours", say("chooseYours"), say("unseen"));
    else announce("waiting", say("choosing", awaited.map((n) => seats[n].name).join(say("comma"))), say("unseen"));
  } else if (!result) {
    const mover = seats[view.to_move], word = mover.replaced ? "standingIn" : !isPerson(mover) ? "thinking" : mover.joined ? "theirTurn" : "notSeated";
    if (awaited.includes(seat)) announce("yours", say("yourTurn"), prompt);
    else if (view.out?.[seat]) announce("waiting", say("youAreOut"), say(word, mover.name));
    else if (seats[seat]?.replaced) announce("waiting", say("youAreReplaced"), say(word, mover.name));
    else announce("waiting", say(word, mover.name), prompt);
  } else if (news.board.ply < news.ply) announce("past", say("lookingBack"));
  else if (result.winner === null) announce("over", say("draw"), result.text);
  else if (result.winner === seat) announce("over won", say("youWin"), result.text);
  else announce("over", seat === null ? say("wins", seats[result.winner].name) : say("youLose"), result.text);
}

function showBoard() {
  const { board: { picture, text, ply, layout }, screen: { result } } = news;
  refill($("#picture"), picture ?? text, () => [picture ? drawing(picture) : make("pre", {}, text)]);
  const size = $("#picture svg")?.viewBox.baseVal, isWide = Boolean(layout) || size?.width > WIDEST;
  $("#picture").style.setProperty("--least-height", `${SMALLEST * (size?.height ?? 0)}px`);
  $("#board").classList.toggle("wide", isWide);
  $("#board").classList.toggle("short", Boolean(layout) && !isWordy(layout));
  refill($("#narrow"), [layout ?? picture ?? text, news.seats.map((seat) => seat.name)], () =>
    layout ? laidOut(layout, news.seats) : stacked($("#picture svg"), text));
  $("#zoom").textContent = say(isWide && PHONE.matches ? "showPicture" : "zoom");
  $("#zoom").hidden = $("#in-words").hidden = !picture;
  $("#in-words p").textContent = text;
  $("#place").textContent = say("place", ply, news.ply);
  // While the slider is in use it runs ahead of the server, and must not be pulled back.
  if (!result || news.reference || +$("#ply").max !== news.ply) Object.assign($("#ply"), { max: news.ply, value: ply });
}

function showChoices() {
  const { token, prompt, result } = news.screen, actions = offered();
  $("#hint").hidden = !news.hints || actions.length < 2;
  $("#judge").hidden = !result || news.seat === null;
  refill($("#choices"), [token, actions], () => choices());
  showTerms(table.reference.terms, actions.length ? `${prompt}\n${$("#choices").innerText}` : "");
  if (byKeyboard && document.activeElement === document.body) ($("#choices button") ?? $("#review button")).focus();
}

/** The player's choices. Those that have been offered together before keep their places, whatever the rules' order. */
function offered() {
  const actions = news.awaited.includes(news.seat) ? news.screen.actions : [];
  const texts = actions.map((action) => action.text), key = [...texts].sort().join("\n");
  if (!orders.has(key)) orders.set(key, texts);
  return orders.get(key).map((text) => actions[texts.indexOf(text)]);
}

/** The buttons: those of the group that is `opened`, or else all, with groups folded if there are many. */
function choices(opened) {
  const { prompt } = news.screen, actions = offered();
  const groups = Map.groupBy(actions, (action) => action.group);
  const named = cardFinder(table.reference.cards, news.seats.map((seat) => seat.name)), asking = named(prompt);
  const concerns = news.board.layout?.concerns;
  const button = (label, properties, members = []) => {
    if (!concerns) {
      const told = named(label).filter((card) => !asking.includes(card) && !label.includes(card.text));
      return make("button", properties, label, told.map((card) => make("small", {}, card.text)));
    }
    const tiles = new Map(members.flatMap((text) => concerns[text] ?? []).map((tile) => [tile.title, tile]));
    const told = members.length > 1 && tiles.size > 1 ? [] : [...tiles.values()];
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
  return [...buttons, !concerns && buttons.some((each) => each.children.length) && make("small", {}, say("asPrinted"))].filter(Boolean);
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
  if (send({ play: text, token: news.screen.token })) $("#game").classList.add("busy");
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

// Only a narrow page is sent the board's layout for a phone.
PHONE.onchange = () => PHONE.matches && !$("#game").hidden && openGame(table.id, table.key);
$("#picture").onclick = $("#narrow").onclick = (event) => {
  const text = event.target.closest("[data-action]")?.dataset.action;
  if (offered().some((action) => action.text === text)) play(text, event);
};
$("#zoom").onclick = ({ target }) => (target.ariaPressed = $("#picture").classList.toggle("zoomed"));
$("#ply").oninput = () => stepBy(0);
for (const button of document.querySelectorAll("[data-step]")) button.onclick = () => stepBy(+button.dataset.step);
$("#minor").onchange = () => ($("#log").scrollTop = $("#log").scrollHeight);
$("#naming").onsubmit = (event) => {
  event.preventDefault();
  remember("name", $("#name").value);
  send({ name: $("#name").value });
};
for (const [button, kind] of [["#hint", "hint"], ["#judge", "review"]]) {
  $(button).onclick = () => {
    if (!send({ [kind]: true })) return;
    awaitAdvice();
    $("#advice").scrollIntoView({ block: "nearest" });
  };
}
$("#resign").onclick = () => confirm(say("sure"), say("resign"), () => send({ resign: true }));
$("#door").onsubmit = (event) => {
  event.preventDefault();
  takeSeat();
};
