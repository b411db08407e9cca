// What the lobby and the game share.
import * as keep from "../keep.js";
import { lang, say } from "./words.js";

export const $ = (selector) => document.querySelector(selector);

export async function ask(path, body, query = "") {
  const request = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`${path}?lang=${lang()}${query}`, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  return answer ?? { error: say("unreachable") };
}

/** An element. Strings among its children become text, never markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Fill an element anew only if `facts` have changed, so that a press or a focus in it is not lost. */
export function refill(element, facts, children) {
  const key = JSON.stringify(facts);
  if (element.filledFor !== key) element.replaceChildren(...children().filter(Boolean));
  element.filledFor = key;
}

/** The library's picture, in which it has escaped every name. */
export const drawing = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

export const recall = (key, otherwise) => keep.recall(`table.${key}`, otherwise);
export const remember = (key, value) => keep.remember(`table.${key}`, value);
export const ownName = () => recall("name", recall("draft", {}).name ?? "");

/** A function that gives the cards which a text names. A title inside a longer word or a player's name is not one. */
export function cardFinder(cards, names) {
  const words = [...cards.map((card) => card.title), ...names].sort((a, b) => b.length - a.length);
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`(?<!\\w)(${escaped.join("|")})(?!\\w)`, "g");
  return (text) => cards.filter((card) => text.match(pattern)?.includes(card.title));
}

export function showReference(panel, { cards }) {
  panel.hidden = !cards.length;
  refill(panel, cards, () => {
    const entries = cards.map(({ title, cost, copies, text }) =>
      make("div", {}, make("dt", {}, title, make("small", {}, cost || (copies && `×${copies}`))), make("dd", {}, text)),
    );
    const plain = (text) => text.normalize("NFKC").toLowerCase();
    const oninput = ({ target }) =>
      entries.forEach((entry) => (entry.hidden = !plain(entry.textContent).includes(plain(target.value))));
    return [
      make("summary", {}, say("reference")),
      make("input", { type: "search", placeholder: say("find"), ariaLabel: say("find"), oninput }),
      make("dl", {}, entries),
    ];
  });
}
