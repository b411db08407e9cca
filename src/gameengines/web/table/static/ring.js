// Programmer's Nightmare's cards as text, with their present numbers and bits.
import { make } from "./parts.js";
import { say } from "./words.js";

const disc = (seat, isDelayed) => make("i", { className: `bit seat-${seat} ${isDelayed ? "delayed" : ""}` }, `${seat}`);

/** A card's lines. Its title is left out where the `label` beside it has said it. */
export function face({ title, text, bits, delayed, marks }, label = "") {
  return make("span", { className: "face" }, !label.includes(title) && make("b", {}, title), make("small", {}, text),
    marks.length && make("em", {}, marks.join(" ")),
    bits.length && make("small", {}, say("bitsOf"), bits.map((seat, n) => disc(seat, delayed[n]))));
}

export const standingLines = (standings, seats) =>
  standings.map((text, n) => make("p", {}, disc(n), make("bdi", {}, seats[n].name), say("colon"), text));

/** The board for a narrow screen: the players, and the cards from the counter on. */
export function narrowBoard({ heading, standings, cards, counter, concerns }, seats) {
  const start = Math.max(0, cards.findIndex((card) => card.id === counter));
  const tile = (card) => {
    const element = make("li", { className: card.id === counter ? "host" : "" }, card.id === counter && make("em", {}, say("counter")), face(card));
    const action = [`claim ${card.id}`, `card ${card.id}`].find((text) => text in concerns);
    if (action) element.dataset.action = action;
    return element;
  };
  return [
    make("b", {}, heading),
    ...standingLines(standings, seats),
    make("small", {}, say("inOrder")),
    make("ol", {}, [...cards.slice(start), ...cards.slice(0, start)].map(tile)),
  ];
}
