// Hints during a game, and a review after it.
import { $, make } from "./parts.js";
import { say } from "./words.js";

const percent = (share) => Math.round(100 * share);

export const awaitAdvice = () => $("#advice").replaceChildren(make("p", { className: "working" }, say("working")));
export const clearAdvice = () => $("#advice").replaceChildren();

export function showAdvice({ advice, found, error }, { play, goTo }) {
  const hint = ({ text, label, value, low, high, exact }) =>
    make("button", { onclick: (event) => play(text, event) }, label,
      make("small", {}, exact ? say("solved", percent(value)) : say("chance", percent(value), percent(low), percent(high))));
  const mistake = ({ ply, text }) => make("button", { onclick: () => goTo(ply) }, text);
  const lines = error ? [] : found.map(advice === "hint" ? hint : mistake);
  const heading = error ?? say(advice === "hint" ? "bestChoices" : lines.length ? "mistakes" : "noMistakes");
  $("#advice").replaceChildren(make("p", {}, heading), ...lines);
}
