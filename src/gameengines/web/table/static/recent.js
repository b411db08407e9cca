// The games that this browser has a seat in. An unfinished one stays listed until the server deletes it.
import { $, ask, make, recall, remember } from "./parts.js";
import { lang, say } from "./words.js";

const FINISHED = 8, AT_ONCE = 200; // games: kept in the list, and asked about in one request
const ORDER = ["yours", "unknown", "theirs", "over", "gone"];

export const seatsHeld = () => recall("recent", []).map((entry) => entry.hash);

export function keepSeat(entry) {
  remember("recent", [entry, ...recall("recent", []).filter((other) => other.hash !== entry.hash)]);
}

function draw(standings) {
  const standing = ({ hash }) => standings.get(hash) ?? "unknown";
  const entries = recall("recent", []).sort((a, b) => ORDER.indexOf(standing(a)) - ORDER.indexOf(standing(b)));
  $("#recent ul").replaceChildren(...entries.map((entry) =>
    make("li", {}, make("a", { href: entry.hash }, entry.title), make("b", { className: `is-${standing(entry)}` }, say(`is_${standing(entry)}`)),
      make("small", {}, `${entry.names}, ${new Date(entry.date).toLocaleString(lang())}`))));
  $("#recent").hidden = !entries.length;
}

export async function showRecent() {
  const standings = new Map(), hashes = seatsHeld();
  draw(standings);
  for (let start = 0; start < hashes.length; start += AT_ONCE) {
    const some = hashes.slice(start, start + AT_ONCE), answer = await ask("standings", some.map((hash) => hash.slice(1)));
    if (!answer.error) some.forEach((hash, n) => standings.set(hash, answer[n]));
  }
  let room = FINISHED;
  remember("recent", recall("recent", []).filter(({ hash }) => !["over", "gone"].includes(standings.get(hash)) || room-- > 0));
  draw(standings);
}
