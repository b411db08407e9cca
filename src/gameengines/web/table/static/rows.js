// Battle Combinator's board for a narrow screen.
import { make } from "./parts.js";
import { standingLines } from "./ring.js";
import { say } from "./words.js";

function tile(card, legal) {
  if (Array.isArray(card)) return make("span", { className: "group" }, card.map((inner) => tile(inner, legal)));
  const note = card.pointer ? say("pointer") : say("points", card.points);
  const element = make("span", { className: card.pointer ? "tile pointer" : "tile" }, card.name, make("small", {}, note));
  if (legal.includes(card.action)) element.dataset.action = card.action;
  return element;
}

export function narrowRows({ heading, standings, parts, rules }, seats, legal) {
  return [
    make("b", {}, heading),
    ...standingLines(standings, seats),
    ...parts.map(([title, cards]) =>
      make("div", { className: "tiles" }, make("small", {}, title), cards.map((card) => tile(card, legal)))),
    make("p", { className: "rules" }, rules.map((rule) => make("span", {}, rule))),
  ];
}
