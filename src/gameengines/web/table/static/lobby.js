// Choosing a game, its options and its players. The server checks the form as it is filled in.
import { field, isFigure } from "./form.js";
import { $, ask, drawing, make, ownName, recall, refill, remember, showReference } from "./parts.js";
import { keepSheet, showRecent } from "./recent.js";
import { showGuide } from "./teaching.js";
import { duration, lang, say } from "./words.js";

const UP_FRONT = 3; // options; the rest are folded away
const RENAMED = { uniform: "easy", quick: "medium", search: "hard" }; // as a saved form may call the levels
const HOUR = 3600, DAY = 24 * HOUR, CLOCKS = [60, 300, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY]; // seconds for a move
const draft = { game: null, seats: ["host"], byGame: {}, clock: 3 * DAY, ...recall("draft", {}) };
let game, players = 0, edits = 0, timer;

const menus = () => [...$("#kinds").querySelectorAll("select")];
const kinds = () => menus().map((select) => select.value);

/** What the form says. A friend chooses their own character, so whatever it has for their seat is left out. */
function order() {
  const { options, rules } = draft.byGame[draft.game], usual = game.schema.properties[game.own]?.default;
  const own = options[game.own]?.map((each, seat) => (kinds()[seat] === "friend" ? usual[seat] : each));
  return { game: draft.game, options: own ? { ...options, [game.own]: own } : options, rules };
}

export async function openLobby() {
  document.title = $("#title").textContent = say("lobby");
  showRecent();
  $("#simulator").href = `simulator/?lang=${lang()}`;
  $("#host-name").value = ownName();
  $("#pace select").replaceChildren(...CLOCKS.map((seconds) => new Option(duration(seconds), seconds, false, seconds === draft.clock)));
  const games = await ask("games");
  if (games.error) {
    $("#refusal").textContent = games.error;
    return setTimeout(() => location.hash || openLobby(), 2000);
  }
  const chosen = games.find((game) => game.name === draft.game) ?? games[0];
  const cards = games.map((game) => {
    const radio = make("input", { type: "radio", name: "game", value: game.name, checked: game === chosen });
    radio.onchange = () => choose(game);
    const count = make("small", {}, say("forPlayers", [...new Set(game.players)].join("-")));
    return make("label", { className: "panel" }, radio, make("b", {}, game.title), count, make("p", {}, game.about));
  });
  $("#games").replaceChildren(...cards);
  choose(chosen);
}

function choose(chosen) {
  game = chosen;
  draft.game = game.name;
  const { options, rules } = (draft.byGame[game.name] ??= { options: {}, rules: "" });
  const front = [], folded = [];
  Object.entries(game.schema.properties).forEach(([name, schema], place) => {
    const element = field(name, schema, options[name], (value) => {
      options[name] = value;
      edited(250);
    });
    if (element) (front.length < UP_FRONT && (place === 0 || !isFigure(schema)) ? front : folded).push(element);
  });
  $("#options").replaceChildren(...front);
  $("#more-options").replaceChildren(...folded);
  $("#rules").value = rules;
  $("#more").open ||= Boolean(rules);
  players = game.players[0];
  showSeats(["easy", "medium", "hard"]);
  edited(0);
}

function edited(delay) {
  remember("draft", draft);
  clearTimeout(timer);
  timer = setTimeout(preview, delay);
  edits += 1;
}

async function preview() {
  const asked = edits, answer = await ask("preview", order());
  if (asked !== edits) return answer;
  showRefusal(answer);
  $("#warnings").textContent = answer.warnings?.join("\n") ?? "";
  for (const each of $("#setup").querySelectorAll("fieldset")) each.disabled = answer.overruled?.includes(each.name);
  $("#preview").classList.toggle("stale", Boolean(answer.error));
  if (answer.error) return answer;
  players = answer.players;
  showSeats(answer.levels);
  refill($("#preview"), answer.picture, () => [answer.picture && drawing(answer.picture)]);
  showGuide($("#lobby .guide"), answer.reference, []); // the form shows the options
  showReference($("#lobby .reference"), answer.reference);
  return answer;
}

/** An error stands under the field that it is about, as well as under the button that it blocks. */
function showRefusal({ error = "", field }) {
  $("#refusal").textContent = error;
  $("#fault")?.remove();
  const place = field === "rules" ? $("#rules").parentNode : $("#setup").elements.namedItem(field);
  if (!error || !place?.append) return;
  place.append(make("p", { id: "fault" }, error));
  $("#more").open ||= $("#more").contains(place);
}

function showFriends() {
  const places = $("#setup").querySelectorAll(`[name="${game.own}"] .stack > [class*=seat-]`);
  places.forEach((place, seat) => place.classList.toggle("theirs", kinds()[seat] === "friend"));
  $("#pace").hidden = !kinds().includes("friend");
  $("#preview").hidden = Boolean(game.own) && kinds().includes("friend"); // it would show a character for them
}

function showSeats(levels) {
  const offered = ["host", "friend", ...levels], usual = levels.find((level) => ["medium", "quick"].includes(level)) ?? "friend";
  const wanted = (seat) => [draft.seats[seat], RENAMED[draft.seats[seat]], usual].find((kind) => offered.includes(kind));
  const isMoved = draft.seats.indexOf("host") >= players;
  const tell = (moved) => {
    const own = menus().findIndex((each) => each.value === "host");
    $("#seating").textContent = own < 0 ? say("unseated") : moved ? say("moved", own) : "";
    showFriends();
  };
  const menu = (_, seat) => {
    const select = make("select", {}, offered.map((kind) => new Option(say(kind), kind)));
    select.value = isMoved && seat === players - 1 ? "host" : wanted(seat);
    select.onchange = () => {
      // To take a seat is to trade places with whoever had it.
      const former = menus().find((other) => other !== select && other.value === "host");
      if (former && select.value === "host") former.value = wanted(seat);
      draft.seats = kinds();
      tell(false);
      edited(0);
    };
    return make("label", { className: `field seat-${seat}` }, make("span", { className: "dot" }, say("seat", seat)), select);
  };
  refill($("#kinds"), [players, offered, lang()], () => Array.from({ length: players }, menu));
  tell(isMoved);
}

$("#rules").oninput = ({ target }) => {
  draft.byGame[draft.game].rules = target.value;
  edited(400);
};
$("#host-name").oninput = ({ target }) => remember("name", target.value);
$("#pace select").onchange = ({ target }) => remember("draft", Object.assign(draft, { clock: +target.value }));
$("#setup").onsubmit = (event) => event.preventDefault();
$("#start").onclick = async ({ target }) => {
  target.disabled = true;
  clearTimeout(timer);
  let answer = await preview(); // the latest edit may have changed the number of seats
  if (!answer.error) answer = await ask("tables", { ...order(), seats: kinds(), name: ownName(), clock: draft.clock });
  target.disabled = false;
  showRefusal(answer);
  if (answer.error) return ($("#fault") ?? $("#refusal")).scrollIntoView({ block: "center" });
  order().options[game.own]?.forEach(keepSheet);
  location.hash = answer.key ? `${answer.id}/${answer.key}` : answer.id;
};
