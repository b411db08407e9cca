// The games that this browser has a seat in, and the sheets that it has played with. None is ever dropped.
import { openFile, saveToFile } from "../keep.js";
import { $, ask, make, recall, remember } from "./parts.js";
import { lang, say } from "./words.js";

const AT_ONCE = 200; // games in one request
const ORDER = ["yours", "rematch", "unknown", "theirs", "out", "over", "gone"];

export const seatsKept = () => recall("recent", []);
export const seatsHeld = () => seatsKept().map((entry) => entry.hash);
export const dropSeat = (hash) => remember("recent", seatsKept().filter((entry) => entry.hash !== hash));

/** Whether the browser could store it. */
export function keepSeat(entry) {
  const earlier = seatsKept().find((other) => other.hash === entry.hash);
  return remember("recent", [{ ...earlier, ...entry, date: Date.now() }, ...seatsKept().filter((other) => other.hash !== entry.hash)]);
}

export const sheetsKept = () => recall("sheets", []).map((entry) => entry.text);

export function keepSheet(text) {
  if (text.includes("\n")) remember("sheets", [{ text, date: Date.now() }, ...recall("sheets", []).filter((entry) => entry.text !== text)]);
}

/** Where a game belongs in the list, and the word for how it stands. */
function standingOf({ hash }, { standing = "unknown", stage, seat, out, winner, rematch }) {
  if (standing === "theirs" && out.includes(seat)) return ["out", "out"];
  if (standing !== "over") return [standing, standing];
  if (rematch && !seatsHeld().includes(`#${rematch}/${hash.split("/")[1]}`)) return ["rematch", "rematch"];
  return ["over", stage === "cancelled" ? stage : winner === null ? "draw" : winner === seat ? "won" : "lost"];
}

function draw(answers) {
  const rows = seatsKept().map((entry) => {
    const answer = answers.get(entry.hash) ?? {}, [place, word] = standingOf(entry, answer);
    const date = new Date(answer.since ? 1000 * answer.since : entry.date).toLocaleString(lang(), { dateStyle: "medium", timeStyle: "short" });
    const facts = [answer.names?.join(" / ") ?? entry.names, answer.ply && say("moves", answer.ply), date].filter(Boolean);
    const item = make("li", {}, make("a", { href: entry.hash }, answer.title ?? entry.title ?? "…"),
      make("b", { className: `is-${place}` }, say(`is_${word}`)), make("small", {}, facts.join(say("comma"))));
    return [ORDER.indexOf(place), item];
  });
  $("#recent ul").replaceChildren(...rows.sort((a, b) => a[0] - b[0]).map((row) => row[1]));
  $("#recent").classList.toggle("none", !rows.length);
}

export async function showRecent() {
  const answers = new Map(), hashes = seatsHeld(), asked = lang();
  draw(answers);
  for (let start = 0; start < hashes.length; start += AT_ONCE) {
    const some = hashes.slice(start, start + AT_ONCE), answer = await ask("standings", some.map((hash) => hash.slice(1)), "&details");
    if (!answer.error) some.forEach((hash, n) => answers.set(hash, answer[n]));
  }
  if (asked === lang()) draw(answers);
}

$("#save-file").onclick = saveToFile;
$("#open-file").onclick = () => $("#file").click();
$("#file").onchange = async ({ target }) => {
  if (!target.files.length) return;
  const said = await openFile(target.files[0]).then((isStored) => say(isStored ? "opened" : "openedOnly"), (error) => error.message);
  target.value = "";
  $("#recent [role=status]").textContent = said;
  dispatchEvent(new Event("hashchange")); // the list, the name and the menus of sheets have all changed
};
