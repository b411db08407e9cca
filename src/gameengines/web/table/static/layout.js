// A board for a narrow screen: from the game's own `layout`, or else from the parts of its picture.
import { make } from "./parts.js";
import { say } from "./words.js";

const disc = (seat, isHollow) => make("i", { className: `piece seat-${seat} ${isHollow ? "hollow" : ""}` }, `${seat}`);

/** A tile's lines. Its title is left out where the `label` beside it has said it. */
export function face({ title, text, note, marks = [], pieces = [] }, label = "") {
  return make("span", { className: "face" },
    !label.includes(title) && make("b", {}, title),
    [text, note].filter(Boolean).map((line) => make("small", {}, line)),
    marks.length && make("em", {}, marks.join(" ")),
    pieces.length && make("span", {}, pieces.map((piece) => disc(...piece))));
}

function tile(item) {
  if (Array.isArray(item)) return make("span", { className: "group" }, item.map(tile));
  const className = `tile ${item.flag ? "flagged" : ""}`;
  const element = make("span", { className }, item.flag && make("em", {}, item.flag), face(item));
  if (item.action) element.dataset.action = item.action;
  return element;
}

/** Whether its tiles have sentences, which take a grid and much of the screen. */
export const isWordy = ({ rows }) => rows.some(({ tiles }) => tiles.some((each) => each.text));

export function laidOut(layout, seats) {
  const { heading, standings, rows, notes = [] } = layout, className = isWordy(layout) ? "tiles wordy" : "tiles";
  return [
    make("b", {}, heading),
    ...standings.map((text, n) => make("p", {}, disc(n), make("bdi", {}, seats[n].name), say("colon"), text)),
    ...rows.map(({ title, tiles }) => make("div", { className }, make("small", {}, title), tiles.map(tile))),
    notes.length && make("p", { className: "notes" }, notes.map((note) => make("span", {}, note))),
  ];
}

/** The parts that a picture marks, one below the other; or else the board in words. */
export function stacked(picture, text) {
  const parts = [...(picture?.querySelectorAll("[data-part]") ?? [])];
  const cutOut = (frame) => {
    const copy = picture.cloneNode(true), size = ["x", "y", "width", "height"].map((name) => frame.getAttribute(name));
    copy.setAttribute("viewBox", size.join(" "));
    copy.removeAttribute("width");
    copy.removeAttribute("height");
    return copy;
  };
  return parts.length ? [make("b", {}, text.split("\n")[0]), ...parts.map(cutOut)] : [make("pre", {}, text)];
}
