// The address says what to show: nothing for the lobby, #id to watch, #id/key for a seat.
// Browsers send no server what follows the #, so a key reaches no log and no referrer.
import { disconnect } from "./connection.js";
import { openGame } from "./game.js";
import { openLobby } from "./lobby.js";
import { $, recall, remember } from "./parts.js";
import { lang, say } from "./words.js";

function show() {
  // The simulator's links, from when it could be served at the root.
  if (location.hash.startsWith("#run=")) return location.replace(`simulator/${location.search}${location.hash}`);
  document.documentElement.lang = recall("lang", navigator.language.startsWith("ja") ? "ja" : "en");
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = say(element.dataset.word);
  const [id, key = ""] = location.hash.slice(1).split("/");
  $("#lobby").hidden = Boolean(id);
  $("#game").hidden = !id;
  $("#sure").close(); // left open, it would go on blocking a page that no longer shows it
  disconnect();
  if (id) openGame(id, key);
  else openLobby();
}

$("#language").onclick = () => {
  remember("lang", lang() === "ja" ? "en" : "ja");
  show();
};
onhashchange = () => {
  show();
  scrollTo(0, 0);
};
show();
