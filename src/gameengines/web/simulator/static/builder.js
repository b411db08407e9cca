// A plan from the menus that the server describes.
//
// A draft of a hole is {choice, inner}. `inner` keeps the drafts of all the holes that were ever drawn inside
// it, so that passing over another choice, as the arrow keys do, erases nothing.
import { $, attempt, el, open, post, t } from "./page.js";
import { save, work } from "./store.js";

const LABELS = {
  command: t("What to do", "すること"), command1: t("Otherwise", "そうでなければ"),
  condition: t("Condition", "条件"), condition1: t("Second condition", "もう一つの条件"),
  number: t("What to compare", "比べるもの"), number1: t("Compared with", "比べる相手"),
  integer: t("Number", "数値"), who: t("Whose", "誰の"), kind: t("Panel", "パネル"), pattern: t("Pattern", "パターン"),
  special: t("Special panel", "特殊パネル"), own_special: t("Special panel", "特殊パネル"),
  ability: t("Ability", "特殊能力"), ailment: t("Ailment", "状態異常"),
};

// The holes inside a draft: each with a key, such as "number1" for the second number, a type and a draft.
function holesOf(types, type, draft) {
  const holes = types[type].templates?.find((template) => template.id === draft.choice)?.holes ?? [];
  return holes.map((hole, at) => {
    const key = hole + (holes.slice(0, at).filter((other) => other === hole).length || "");
    return { key, type: hole, draft: ((draft.inner ??= {})[key] ??= {}) };
  });
}

function toTree(types, { type, draft }) {
  const choice = draft.choice?.normalize("NFKC").trim();
  if (!choice) return null;
  if ("max" in types[type]) return /^\d+$/.test(choice) ? Number(choice) : choice;
  if (types[type].values) return draft.choice;
  return { template: choice, holes: holesOf(types, type, draft).map((hole) => toTree(types, hole)) };
}

function fromTree(types, { type, draft }, tree) {
  draft.choice = String(tree.template ?? tree);
  holesOf(types, type, draft).forEach((hole, at) => fromTree(types, hole, tree.holes[at]));
}

function draw(types, { key, type, draft }) {
  const choices = types[type].templates ?? types[type].values, inside = el("div", { className: "inside" });
  const control = choices ? el("select") : el("input", { inputMode: "numeric", autocomplete: "off" });
  if (choices) {
    const options = choices.map((choice) => new Option(choice.label, choice.id ?? choice.value));
    const isGone = draft.choice && !options.some((option) => option.value === draft.choice);
    if (isGone) options.push(new Option(draft.choice + t(" (cannot act now)", "（今は使えません）"), draft.choice));
    control.append(new Option(t("Choose…", "選んでください…"), ""), ...options);
  }
  const drawInside = () => inside.replaceChildren(...holesOf(types, type, draft).map((hole) => draw(types, hole)));
  control.value = draft.choice ?? "";
  control.oninput = () => { draft.choice = control.value; drawInside(); };
  drawInside();
  return el("div", {}, el("label", {}, LABELS[key] ?? t("Skill", "スキル"), control), inside);
}

// Opens the menus, on `tree` if there is one, and gives the finished plan's text to `done`.
export function build(side, done, tree) {
  const dialog = $("#builder"), holes = $(".holes", dialog), sentence = $("output", dialog);
  // Only a new plan's draft is kept. An edit that was abandoned would be saved with the next one.
  const name = `${side.id} "new"`, drafts = tree ? {} : work.drafts;
  const root = { key: "command", type: "command", draft: drafts[name] ?? {} };
  let types, latest;

  async function fill() {
    const asked = (latest = JSON.stringify(toTree(types, root)));
    const filled = await post(`fill/${side.id}`, [...side.values(), ["tree", asked]]);
    if (!lasts() || asked !== latest) return null;
    [sentence.value, sentence.className] = [filled.sentence, filled.text ? "" : "unfinished"];
    return filled.text;
  }

  // The button is never disabled: it asks for itself, so a tap cannot come too early.
  const lasts = open(dialog, () => attempt(async () => {
    const text = types && (await fill());
    if (!dialog.open) return; // the other half of a double click has added it
    if (!text) return [...holes.querySelectorAll("select, input")].find((control) => !control.value)?.focus();
    delete drafts[name];
    dialog.close();
    done(text);
  }));
  $(".primary", dialog).textContent = tree ? t("Change plan", "プラン変更") : t("Add plan", "プラン追加");
  [sentence.value, sentence.className] = [t("Loading…", "読み込み中…"), "unfinished"];
  holes.replaceChildren();
  holes.oninput = () => { drafts[name] = root.draft; save(); attempt(fill); };
  attempt(async () => {
    ({ types } = await post(`menu/${side.id}`, side.values()));
    if (!lasts()) return;
    if (tree) fromTree(types, root, tree);
    holes.replaceChildren(draw(types, root));
    await fill();
  });
}
