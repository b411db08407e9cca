// The people at a game: their seats, invitations and characters, the time that they have, and the rematch.
import { field } from "./form.js";
import { $, ask, make, refill } from "./parts.js";
import { keepSheet, seatsHeld } from "./recent.js";
import { duration, lang, say } from "./words.js";

const typed = {}; // the character in the form of each game, so that changing the language does not lose it
let news, table, deadline, checking;

export const isPerson = ({ kind, replaced }) => ["host", "friend"].includes(kind) && !replaced;

/** `given` has the game's `id`, the page's `key`, and the functions `send` and `confirm`. */
export function showCompany(latest, given) {
  [news, table] = [latest, given];
  deadline = news.seconds_left === null ? null : Date.now() + 1000 * news.seconds_left;
  showSeats();
  showWaiting();
  showChooser();
  showAfter();
  refill($("#watch-link"), [table.id, lang()], () => [link(say("watchLink"))]);
}

function link(caption, ...secret) {
  const value = `${location.href.split("#")[0]}#${[table.id, ...secret].join("/")}`;
  const input = make("input", { readOnly: true, value, onfocus: () => input.select() });
  const onclick = async ({ target }) => {
    input.focus(); // if the browser keeps its clipboard shut, the link is at least selected
    await navigator.clipboard?.writeText(value).then(() => (target.textContent = say("copied")), () => {});
  };
  const button = make("button", { type: "button", onclick }, say("copy"));
  return make("div", { className: "row" }, make("label", {}, make("span", {}, caption), input), button);
}

function showSeats() {
  const { seats, seat, watchers, board, stage } = news, view = stage === "playing" ? news.screen.view : {};
  const chips = seats.map((each, n) => {
    const isMissing = isPerson(each) && !each.here && !news.rematch; // whoever offers a rematch waits there
    const out = view.out?.[n], absence = isMissing && (each.joined ? "away" : "invited");
    const note = each.left ? "left" : out ? "out" : each.replaced ? "replaced" : n === seat ? "you" : absence;
    const parts = [make("bdi", { className: "dot" }, each.name), note && make("small", {}, say(note))];
    const className = `seat-${n} ${out ? "out" : ""}`, score = board && make("b", {}, `${board.scores[n]}`);
    return make("li", { className, ariaCurrent: n === view.to_move }, parts, score);
  });
  const audience = seat === null ? say("watching") : watchers && say("watchers", watchers);
  $("#seats").replaceChildren(...chips, audience ? make("li", { className: "audience" }, audience) : "");
  $("#own").hidden = seat === null;
  $("#name").placeholder = seats[seat]?.name ?? "";
  $("#resign").hidden = stage !== "playing" || Boolean(view.out?.[seat]);
}

/** A button for each seat on which the player may use a power. Those that cannot be undone ask first. */
function buttons(power) {
  return (news.powers[power] ?? []).map((seat) => {
    const label = say(`do_${power}`, news.seats[seat].name), use = () => table.send({ power, seat });
    const isGrave = ["cancel", "claim", "fill", "invite"].includes(power);
    const onclick = isGrave ? () => table.confirm(say(`sure_${power}`, news.seats[seat].name), label, use) : use;
    return make("button", { name: power, onclick }, label);
  });
}

function clockText(seconds) {
  const [mover] = news.awaited, { name } = news.seats[mover], isOwn = mover === news.seat;
  if (seconds <= 0) return isOwn ? say("yourTimeUp") : say("timeUp", name);
  const time = duration(seconds > 3600 ? 60 * Math.ceil(seconds / 60) : seconds);
  return isOwn ? say("yourTimeLeft", time) : say("timeLeft", name, time);
}

function showWaiting() {
  if (!news) return;
  const { seats, powers } = news, seconds = Math.ceil((deadline - Date.now()) / 1000);
  const isUp = deadline !== null && seconds <= 0;
  $("#clock").textContent = deadline === null ? "" : clockText(seconds);
  $("#clock").className = isUp ? "up" : "";
  const empty = powers.invite ?? [];
  refill($("#invitations"), [table.id, empty.map((n) => [seats[n].name, seats[n].invitation]), lang()], () =>
    empty.map((n) => {
      const { name, invitation } = seats[n];
      return invitation ? link(say("invite", name), invitation) : make("p", {}, say("unaccepted", name));
    }));
  const names = seats.map((each) => each.name), urgent = isUp ? ["claim", "replace"] : [];
  refill($("#powers"), [powers, names, isUp, lang()], () => [...urgent, "resume", "leave"].flatMap(buttons));
  refill($("#unbegun div"), [powers, names, lang()], () => ["invite", "fill", "cancel"].flatMap(buttons));
  $("#unbegun").hidden = !$("#unbegun div").children.length;
}

function showFindings({ error = "", warnings = [] }) {
  $("#chooser [role=alert]").textContent = error;
  $("#chooser .warnings").textContent = warnings.join("\n");
}

function showChooser() {
  const { seat, stage, character } = news, schema = table.reference.own;
  $("#chooser").hidden = stage !== "choosing" || seat === null;
  if ($("#chooser").hidden) return;
  let text = character ?? schema.default[seat];
  const submit = async (ready) => {
    clearTimeout(checking);
    const asked = text, answer = await ask(`tables/${table.id}/character`, { key: table.key, text, ready });
    if (asked !== text) return;
    showFindings(answer);
    if (ready && !answer.error) keepSheet(text);
  };
  refill($("#character"), [table.id, seat, lang()], () => {
    const edit = (value) => {
      text = typed[table.id] = value;
      clearTimeout(checking);
      showFindings({});
      if (text.trim()) checking = setTimeout(submit, 400, false);
    };
    text = typed[table.id] ?? text;
    showFindings({});
    $("#ready").onclick = () => submit(true);
    return [field("character", { ...schema.items, labels: schema.labels, title: say("yourCharacter") }, text, edit)];
  });
  $("#ready").textContent = say(character === undefined ? "ready" : "change");
}

function showAfter() {
  const { stage, seat, seats, rematch, previous } = news, { id, key, send } = table;
  const isOver = stage === "over", isNew = !seatsHeld().includes(`#${rematch}/${key}`);
  const mayRematch = isOver && seat !== null && !(rematch && seats[seat].left), isOffered = mayRematch && rematch && isNew;
  const download = (kind) => make("a", { href: `tables/${id}/${kind}?lang=${lang()}`, download: "" }, say(`take_${kind}`));
  const word = !rematch ? "rematch" : isNew ? "accept" : "toRematch";
  refill($("#after"), [id, stage, seat, rematch, mayRematch, word, lang()], () => !isOver && stage !== "cancelled" ? [] : [
    isOffered && make("p", { role: "status" }, say("offered")),
    mayRematch && make("button", { id: "rematch", className: "primary", onclick: () => send({ rematch: true }) }, say(word)),
    isOffered && make("button", { id: "decline", onclick: () => send({ rematch: false }) }, say("decline")),
    make("p", { className: "links" },
      isOver ? [download("save"), download("log")] : previous && make("a", { href: `#${previous}${key && `/${key}`}` }, say("previous")),
      make("a", { href: "#" }, say("again"))),
  ]);
}

setInterval(() => $("#game").hidden || showWaiting(), 1000);
