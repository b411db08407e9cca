// A character's plans as cards. The text is the one truth: each button rewrites it, and the cards follow.
import { build } from "./builder.js";
import { $, attempt, button, data, el, same, say, t } from "./page.js";

const DOUBLE_TAP = 500; // milliseconds
const STRING = /["＂][^"＂\n]*["＂]|[「｢][^」｣\n]*[」｣]|[“”][^“”\n]*[“”]|[‘’][^‘’\n]*[‘’]/;
const PIECE = new RegExp(`${STRING.source}|(?<comment>[#＃].*)|(?<separator>[=＝]{4,})`, "g");

export function splitPlans(source) {
  const cuts = [...source.matchAll(PIECE)].filter((piece) => piece.groups.separator);
  return [0, ...cuts.map((cut) => cut.index + cut[0].length)].map((start, at) => {
    const text = source.slice(start, cuts[at]?.index).trim();
    const comments = [...text.matchAll(PIECE)].map((piece) => piece.groups.comment).filter(Boolean);
    const code = text.replace(PIECE, (piece, comment) => (comment ? "" : piece)).replace(/\n\s*\n/g, "\n").trim();
    return { text, comments, code, start: source.indexOf(text, start) };
  }).filter((plan) => plan.text);
}

const PRESET_PLANS = [...data.presets, ...data.guests].flatMap((preset) => splitPlans(preset.plans).map((plan) => ({ ...plan, preset })));
const isPresets = (comment) => comment in data.comments;

// A preset's comment is true while its plan and its patterns are unchanged, and none of its skills has gone.
function isTrue(comment, { code }, { patterns, skills }) {
  return !isPresets(comment) || PRESET_PLANS.some((plan) => plan.code === code && plan.comments.includes(comment)
    && plan.preset.patterns === patterns && plan.preset.skills.split("、").every((skill) => skills.includes(skill)));
}

export function withoutFalseComments(fields) {
  return splitPlans(fields.plans).reduceRight((source, plan) => {
    const lines = plan.text.split("\n").filter((line) => isTrue(line.trim(), plan, fields));
    return source.slice(0, plan.start) + lines.join("\n") + source.slice(plan.start + plan.text.length);
  }, fields.plans);
}

// A card's comments. Of a preset's, only those in the page's language are shown.
function remarks(plan, fields) {
  const shown = plan.comments.filter((comment) => isTrue(comment, plan, fields));
  return shown.map((comment) => data.comments[comment] ?? comment.slice(1).trim()).filter(Boolean).join("\n");
}

// The change from `before` to `advised`, made to the plans as they are `now`; null if it would undo an edit.
export function mergePlans(...sources) {
  const key = (plan) => [...plan.comments.filter((comment) => !isPresets(comment)), plan.code].join("\n");
  const [before, advised, now] = sources.map(splitPlans), placeIn = (plans, plan) => plans.map(key).indexOf(key(plan));
  const lacking = (plans, others) => plans.filter((plan) => placeIn(others, plan) < 0);
  if (same(before.map(key), now.map(key))) return sources[1];
  const dropped = lacking(before, advised), added = lacking(advised, before);
  const isReordered = !same(lacking(before, dropped).map(key), lacking(advised, added).map(key));
  if (isReordered || lacking(dropped, now).length) return null;
  const merged = [...now];
  for (const plan of lacking(added, now)) {
    const replaced = dropped[added.indexOf(plan)], above = advised[advised.indexOf(plan) - 1];
    merged.splice(replaced ? placeIn(merged, replaced) : above ? placeIn(merged, above) + 1 : 0, 0, plan);
  }
  return lacking(merged, dropped).map((plan) => plan.text).join("\n====\n");
}

const plansOf = (side) => splitPlans(side.field("plans").value);

// A short line on each plan.
export function outlinePlans(side) {
  const words = (plan) => (side.reopened.get(plan.text)?.sentence ?? plan.code).slice(0, 80);
  const lines = plansOf(side).filter((plan) => plan.code).map((plan, at) => t(`Plan ${at + 1}: `, `プラン${at + 1}：`) + words(plan));
  return lines.length ? lines : [t("No plans", "プランなし")];
}

function rewrite(side, change, message) {
  const texts = plansOf(side).map((plan) => plan.text);
  change(texts);
  side.edit({ plans: texts.join("\n====\n") }, message);
}

// A new plan goes on top, or the plans already there would overrule it.
function add(side, text) {
  rewrite(side, (texts) => texts.unshift(text), t("Added at the top, where it comes first.", "最優先のプランとして先頭に追加しました。"));
}

function change(side, at, plan, text) {
  if (text === plan.code) return;
  rewrite(side, (texts) => (texts[at] = [...plan.comments, text].join("\n")), t("The plan was changed.", "プランを変更しました。"));
}

async function edit(side, at) {
  const plan = plansOf(side)[at], box = side.field("plans");
  if (!side.reopened.has(plan.text) && !side.isChecked) await side.check();
  if (plansOf(side)[at]?.text !== plan.text) return; // a later tap has moved or removed it
  if (side.reopened.has(plan.text)) {
    return build(side, (text) => change(side, at, plan, text), side.reopened.get(plan.text).tree);
  }
  box.setSelectionRange(plan.start + plan.text.length, plan.start + plan.text.length);
  say(t("The menus cannot make this plan, so edit it as text.", "定型にないプランなので、プラン言語で編集してください。"));
  box.focus();
  box.scrollIntoView({ block: "center" });
}

function move(side, at, step) {
  rewrite(side, (texts) => texts.splice(at + step, 0, ...texts.splice(at, 1)), t("Moved.", "順番を変えました。"));
  $(`.plans li:nth-child(${at + step + 1}) .${step < 0 ? "up" : "down"}`, side.section).focus();
}

export function drawPlans(side) {
  const list = $(".plans", side.section), plans = plansOf(side);
  $(".new", side.section).onclick = () => build(side, (text) => add(side, text));
  // Cards are kept and only their words change, so that a button keeps its focus.
  while (list.children.length > plans.length) list.lastChild.remove();
  while (list.children.length < plans.length) list.append(card(side, list.children.length));
  let number = 0;
  plans.forEach((plan, at) => {
    const item = list.children[at], sentence = side.reopened.get(plan.text)?.sentence, said = remarks(plan, side.fields());
    const words = [plan.code ? `${t("Plan ", "プラン")}${++number}` : t("Comment", "コメント"), sentence ?? "",
      said, sentence || said ? "" : plan.code];
    ["b", "p", "small", "code"].forEach((tag, n) => ($(tag, item).textContent = words[n]));
    [$(".up", item).disabled, $(".down", item).disabled] = [at === 0, at === plans.length - 1];
  });
}

// The next card slides under the finger, so the second half of a double tap is ignored.
let removedAt = -Infinity;
function remove(side, at, { timeStamp }) {
  if (timeStamp - removedAt < DOUBLE_TAP) return;
  removedAt = timeStamp;
  rewrite(side, (texts) => texts.splice(at, 1), t("The plan was removed.", "プランを削除しました。"));
}

function card(side, at) {
  return el("li", {}, el("div", { className: "row" }, el("b"),
    button("↑", () => move(side, at, -1), { className: "up", ariaLabel: t("Move up", "上へ") }),
    button("↓", () => move(side, at, 1), { className: "down", ariaLabel: t("Move down", "下へ") }),
    button(t("Edit", "編集"), () => attempt(() => edit(side, at))),
    button(t("Remove", "削除"), (tap) => remove(side, at, tap))), el("p"), el("small"), el("code"));
}
