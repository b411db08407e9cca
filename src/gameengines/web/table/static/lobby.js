// Choosing a game, its options and its players. The server checks the form as it is filled in.
import { field, isFigure } from "./form.js";
import { $, ask, drawing, make, recall, refill, remember, showReference } from "./parts.js";
import { showRecent } from "./recent.js";
import { showGuide } from "./teaching.js";
import { lang, say } from "./words.js";

const UP_FRONT = 3; // options; the rest are folded away
const RENAMED = { uniform: "easy", quick: "medium", search: "hard" }; // as a saved form may call the levels
const draft = recall("draft", { game: null, name: "", seats: ["host"], byGame: {} });
let players = 0, edits = 0, timer;

const order = () => ({ game: draft.game, ...draft.byGame[draft.game] });

export async function openLobby() {
  document.title = $("#title").textContent = say("lobby");
  showRecent();
  $("#simulator").href = `simulator/?lang=${lang()}`;
  $("#host-name").value = draft.name;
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

function choose(game) {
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
  $("#refusal").textContent = answer.error ?? "";
  $("#warnings").textContent = answer.warnings?.join("\n") ?? "";
  for (const each of $("#setup").querySelectorAll("fieldset")) each.disabled = answer.overruled?.includes(each.name);
  $("#preview").classList.toggle("stale", Boolean(answer.error));
  if (answer.error) return answer;
  players = answer.players;
  showSeats(answer.levels);
  refill($("#preview"), answer.picture, () => [answer.picture && drawing(answer.picture)]);
  showGuide($("#lobby .guide"), answer.reference);
  showReference($("#lobby .reference"), answer.reference);
  return answer;
}

function showSeats(levels) {
  const kinds = ["host", "friend", ...levels], usual = levels.find((level) => ["medium", "quick"].includes(level)) ?? "friend";
  const menus = () => [...$("#kinds").querySelectorAll("select")];
  const wanted = (seat) => [draft.seats[seat], RENAMED[draft.seats[seat]], usual].find((kind) => kinds.includes(kind));
  const isMoved = draft.seats.indexOf("host") >= players;
  const tell = (moved) => {
    const own = menus().findIndex((each) => each.value === "host");
    $("#seating").textContent = own < 0 ? say("unseated") : moved ? say("moved", own) : "";
  };
  const menu = (_, seat) => {
    const select = make("select", {}, kinds.map((kind) => new Option(say(kind), kind)));
    select.value = isMoved && seat === players - 1 ? "host" : wanted(seat);
    select.onchange = () => {
      // To take a seat is to trade places with whoever had it.
      const former = menus().find((other) => other !== select && other.value === "host");
      if (former && select.value === "host") former.value = wanted(seat);
      draft.seats = menus().map((each) => each.value);
      remember("draft", draft);
      tell(false);
    };
    return make("label", { className: `field seat-${seat}` }, make("span", { className: "dot" }, say("seat", seat)), select);
  };
  refill($("#kinds"), [players, kinds, lang()], () => Array.from({ length: players }, menu));
  tell(isMoved);
}

$("#rules").oninput = ({ target }) => {
  draft.byGame[draft.game].rules = target.value;
  edited(400);
};
$("#host-name").oninput = ({ target }) => {
  draft.name = target.value;
  remember("draft", draft);
};
$("#setup").onsubmit = (event) => event.preventDefault();
$("#start").onclick = async ({ target }) => {
  target.disabled = true;
  clearTimeout(timer);
  let answer = await preview(); // the latest edit may have changed the number of seats
  const seats = [...$("#kinds").querySelectorAll("select")].map((select) => select.value);
  if (!answer.error) answer = await ask("tables", { ...order(), seats, name: draft.name });
  target.disabled = false;
  $("#refusal").textContent = answer.error ?? "";
  if (answer.error) $("#refusal").scrollIntoView({ block: "nearest" });
  else location.hash = answer.key ? `${answer.id}/${answer.key}` : answer.id;
};
