// A form's field, from one property of a JSON Schema.
import { make } from "./parts.js";
import { sheetsKept } from "./recent.js";
import { say } from "./words.js";

const FEW = 12; // so many whole numbers, or fewer, make a menu
const OWN = "own";

const members = (schema) => schema.anyOf?.flatMap(members) ?? [schema];
const typed = (schema, type) => members(schema).some((member) => member.type === type && !member.enum);
const listed = (schema) => [...new Set(members(schema).flatMap((member) => member.enum ?? []))];

/** Whether it is a figure to tune, rather than a choice between kinds of game. */
export const isFigure = (schema) => typed(schema, "integer") || typed(schema, "number");

/** The field, which calls `set` with each new value. It is null for what only a rules file can say. */
export function field(name, schema, value, set) {
  const inputs = control({ ...schema, ariaLabel: schema.title }, value ?? schema.default, set);
  const parts = [make("span", {}, schema.title), inputs, make("small", {}, schema.description)];
  return inputs && make("fieldset", { className: "field", name }, make("div", {}, parts));
}

function control(schema, value, set) {
  const { minimum, maximum, ariaLabel } = schema;
  if (listed(schema).length) return menu(schema, listed(schema), value, set);
  if (schema.type === "integer" && maximum - minimum < FEW) {
    return menu(schema, Array.from({ length: maximum - minimum + 1 }, (_, n) => minimum + n), value, set);
  }
  if (schema.type === "boolean") {
    return make("input", { type: "checkbox", ariaLabel, checked: value, oninput: (e) => set(e.target.checked) });
  }
  if (isFigure(schema)) {
    // What is no number goes to the library as it is, which then says what it expects.
    const number = (text) => (text ? (Number.isFinite(+text) ? +text : text) : undefined);
    const oninput = (e) => set(number(e.target.value.normalize("NFKC").trim()));
    const placeholder = schema.default ?? "";
    return make("input", { inputMode: "numeric", ariaLabel, value: value ?? "", placeholder, oninput });
  }
  if (typed(schema, "string")) {
    return make("input", { ariaLabel, value: value ?? "", oninput: (e) => set(e.target.value) });
  }
  return schema.type === "array" && listed(schema.items).length ? list(schema, [...(value ?? [])], set) : null;
}

/** A menu. Where the schema takes any text besides, its last entry opens a box to paste into. */
function menu(schema, choices, value, set) {
  const { ariaLabel, labels = {} } = schema;
  if (typed(schema, "null")) choices = [null, ...choices];
  const entries = choices.map((choice, n) => new Option(labels[choice] ?? choice ?? "", n));
  const sheets = typed(schema, "string") ? sheetsKept() : [];
  if (typed(schema, "string")) entries.push(new Option(say("paste"), OWN));
  entries.push(...sheets.map((text, n) => new Option(say("earlierSheet", text.trim().split("\n")[0].slice(0, 30)), `${OWN}${n}`)));
  const select = make("select", { ariaLabel }, entries);
  const box = make("textarea", { ariaLabel, rows: 7, spellcheck: false, hidden: choices.includes(value) });
  select.value = box.hidden ? choices.indexOf(value) : OWN;
  box.value = box.hidden ? "" : (value ?? "");
  select.onchange = box.oninput = () => {
    const earlier = sheets[select.value.slice(OWN.length) || -1];
    if (earlier) [box.value, select.value] = [earlier, OWN];
    box.hidden = select.value !== OWN;
    set(box.hidden ? choices[select.value] : box.value);
  };
  return make("div", { className: "stack" }, select, typed(schema, "string") && box);
}

/** A list of fixed length is taken to have a place for each seat, and gets a menu each; any other, boxes to tick. */
function list({ items, labels = {}, title, minItems, maxItems }, values, set) {
  if (minItems && minItems === maxItems) {
    const place = (_, n) => {
      const seat = say("seat", n), change = (value) => set((values = values.with(n, value)));
      const input = control({ ...items, labels, ariaLabel: `${title}: ${seat}` }, values[n], change);
      return make("div", { className: `seat-${n}` }, make("span", { className: "dot" }, seat), input,
        make("small", { className: "unseen" }, say("friendChooses")));
    };
    return make("div", { className: "stack" }, Array.from({ length: minItems }, place));
  }
  const choices = listed(items);
  const oninput = () => set(choices.filter((_, n) => boxes[n].checked));
  const boxes = choices.map((choice) => make("input", { type: "checkbox", checked: values.includes(choice), oninput }));
  const ticks = choices.map((choice, n) => make("label", {}, boxes[n], ` ${labels[choice] ?? choice}`));
  return make("div", { className: "ticks" }, ticks);
}
