// How to play, the options in force, and the terms that the open question uses.
import { $, make, recall, refill, remember } from "./parts.js";
import { duration, say } from "./words.js";

const entry = ({ term, meaning }) => make("p", {}, make("b", {}, term + say("colon")), meaning);

function fold(panel) {
  panel.open = false;
  scrollTo(0, 0);
}

export function showGuide(panel, { guide, terms }, options) {
  refill(panel, [guide, options], () => [
    make("summary", {}, say("howToPlay")),
    ...guide.map((paragraph) => make("p", {}, paragraph)),
    options.length && make("h3", {}, say("inForce")),
    ...options.map(([title, value, meaning]) => make("p", {}, make("b", {}, `${title}${say("colon")}${value} `), make("small", {}, meaning))),
    terms.length && make("h3", {}, say("terms")),
    ...terms.map(entry),
    panel.id === "guide" && make("button", { className: "primary", onclick: () => fold(panel) }, say("understood")),
  ]);
}

/** The guide is open until this browser has closed it, or has made a move, in this game. */
export function offerGuide(reference, hasFriends) {
  const panel = $("#guide"), key = `read.${reference.game}`;
  const clock = hasFriends ? [[say("clock"), duration(reference.clock), say("clockHelp")]] : [];
  showGuide(panel, reference, [...reference.options, ...clock]);
  panel.open = !recall(key, false);
  panel.ontoggle = () => panel.open || remember(key, true);
}

export function showTerms(terms, text) {
  const used = terms.filter(({ pattern }) => new RegExp(pattern, "i").test(text));
  refill($("#terms"), used, () => used.map(entry));
}
