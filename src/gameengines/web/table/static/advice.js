// Hints during a game, and a review after it.
import { $, drawing, make } from "./parts.js";
import { say } from "./words.js";

export const awaitAdvice = () => $("#advice").replaceChildren(make("label", { className: "working" }, say("working"), make("progress")));
export const clearAdvice = () => $("#advice").replaceChildren();

export function showProgress(share) {
  if ($("#advice progress")) $("#advice progress").value = share;
}

export function showAdvice({ found, error }, { play, goTo }) {
  const { verdict, choices = [], mistakes = [] } = found ?? { verdict: error };
  const hint = ({ text, label, chance }) => make("button", { onclick: (event) => play(text, event) }, label, make("small", {}, chance));
  const mistake = ({ ply, text, board }) =>
    make("button", { className: "picture", onclick: () => goTo(ply) }, text, board && drawing(board));
  const lead = choices.length ? say("bestChoices") : mistakes.length && say("mistakes");
  $("#advice").replaceChildren(make("p", {}, verdict), make("p", {}, lead), ...choices.map(hint), ...mistakes.map(mistake));
}
