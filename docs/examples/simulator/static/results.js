// Battles and odds, newest first. Each keeps the characters and the seed that made it, so it can be had again.
import { mark } from "./character.js";
import { $, $$, attempt, button, el, form, lang, offerCopy, post, same, say, t } from "./page.js";
import { save, work } from "./store.js";

const MAX_RUNS = 40;
const cards = new Map(), details = new WeakMap(), pending = new Map();
let sides;

const characters = () => Object.fromEntries(sides.flatMap((side) => side.values()));
const ask = (job, seed, fields) => post("run", { ...fields, seed, do: job, explain: "on" });

export function showResults(both) {
  sides = both;
  $("#runs").replaceChildren();
  work.runs.forEach((run) => $("#runs").append(card(run)));
  form.addEventListener("input", markStale);
  markStale();
}

export function start(job, seed, fields = characters()) {
  const key = JSON.stringify([job, seed, fields]), pressed = $(`#bar [value=${job}]`);
  if (job === "odds" && pending.has(key)) return; // it would give the same answer
  const waiting = {};
  attempt(async () => {
    pending.set(job === "odds" ? key : waiting, job);
    pressed.ariaBusy = "true";
    if (!$("#bar .notice > button + button") || $("#bar .failure")) say(""); // but an Undo stays
    const working = el("p", { className: "working" }, job === "odds" ? t("Counting the odds…", "勝率を計算中…") : t("Fighting…", "対戦中…"));
    $("#result h2").append(working);
    const answer = await ask(job, seed, fields).finally(() => {
      pending.delete(job === "odds" ? key : waiting);
      pressed.ariaBusy = String([...pending.values()].includes(job));
      working.remove();
    });
    mark($("#seed"), answer.problems?.seed);
    if (answer.error) say(answer.error, null, null, "failure");
    else if (answer.problems) showProblems(answer.problems);
    else add({ job, fields, seed: answer.seed, rate: answer.rate, summary: answer.summary }, answer.details);
  });
}

function showProblems(problems) {
  const marked = $$("[aria-describedby]", form).filter((field) => field.id in problems);
  for (const field of marked) mark(field, problems[field.id]);
  say(t("Please mend what is marked in red.", "赤く示した欄を直してください。"));
  marked[0].focus({ preventScroll: true });
  $(`#${marked[0].id}-problems`).scrollIntoView({ block: "center" });
}

function add(run, html) {
  const isTwin = (other) => same([other.job, other.seed, other.fields], [run.job, run.seed, run.fields]);
  const before = work.runs.find((other) => other.job === "odds" && !isTwin(other));
  if (run.job === "odds" && before) run.since = { points: 100 * (run.rate - before.rate), changed: changes(run, before) };
  if (run.job === "battle") details.set(run, html);
  run.open = run.job === "battle";
  work.runs = [run, ...work.runs.filter((other) => !isTwin(other))].slice(0, MAX_RUNS);
  for (const [other, article] of cards) {
    fold(other);
    if (!work.runs.includes(other)) { article.remove(); cards.delete(other); }
  }
  $("#runs").prepend(card(run));
  save();
  markStale();
  if (!document.activeElement.matches("[data-side] :is(input, textarea)") || same(run.fields, characters())) {
    $("#result").scrollTop = 0; // unless the player has gone on typing
    if (getComputedStyle($("#result")).position !== "sticky") $("#result").scrollIntoView();
  }
}

function changes(run, before) {
  const ids = Object.keys(run.fields).filter((id) => run.fields[id] !== before.fields[id]);
  return run.seed === before.seed ? ids : [...ids, "seed"];
}

function comparison({ points, changed }) {
  const owner = (id) => $(`#${id}`).closest("[data-side]")?.querySelector("h2").textContent.concat(t(" ", "の")) ?? "";
  const label = (id) => owner(id) + $(`#${id}`).labels[0].firstChild.data.trim();
  const signed = (points < 0 ? "" : "+") + points.toFixed(1), list = changed.map(label).join(t(", ", "、"));
  return el("p", { className: "since" },
    el("b", {}, t(`Character 1: ${signed} points on the odds before. `, `キャラ 1の勝率は前回比 ${signed} ポイント。`)),
    t(`Changed: ${list}.`, `変更：${list}`));
}

function fold(run) {
  run.open = false;
  $("details", cards.get(run)).open = false;
  $(".details", cards.get(run)).replaceChildren();
}

function card(run) {
  const body = el("div", { className: "details" });
  const heading = run.job === "odds" ? t("What each plan line did", "プランの各行の働き") : t("Battle log", "戦闘ログ");
  const more = el("details", { open: run.open }, el("summary", {}, heading), body);
  const show = async () => {
    body.textContent = t("Loading…", "読み込み中…");
    if (!details.has(run)) {
      const answer = await ask(run.job === "odds" ? "usage" : "battle", run.seed, run.fields);
      if (!answer.details) return (body.textContent = answer.error ?? Object.values(answer.problems).join("\n"));
      details.set(run, answer.details);
    }
    if (more.open) body.innerHTML = details.get(run);
  };
  more.ontoggle = () => {
    if (more.open) for (const other of cards.keys()) if (other !== run) fold(other);
    run.open = more.open;
    save();
    if (more.open) attempt(show);
  };
  const article = el("article", {},
    el("p", { className: "stale" }, t("Out of date: the characters have changed", "古い結果：キャラが変更されています")),
    el("div", { innerHTML: run.summary[lang] }), run.since && comparison(run.since),
    el("div", { className: "actions" },
      button(t("Link", "リンク"), () => offerCopy(t("Whoever opens this link sees this result, and both sheets with their plans.",
        "このリンクを開くと、同じ結果と、プランを含む両方のキャラが表示されます。"), () => linkTo(run))),
      button(t("Rerun, same seed", "同じシードで再実行"), () => start(run.job, run.seed), { className: "if-stale" }),
      button(t("Restore characters", "このキャラに戻す"), () => restore(run.fields), { className: "if-stale" })),
    more);
  cards.set(run, article);
  return article;
}

function markStale() {
  const now = characters();
  for (const [run, article] of cards) article.classList.toggle("is-stale", !same(run.fields, now));
}

export function restore(fields) {
  if (same(fields, characters())) return;
  const of = (side) => Object.entries(fields).filter(([id]) => id.startsWith(`${side.id}-`));
  const undos = sides.map((side) => side.load(Object.fromEntries(of(side).map(([id, text]) => [id.slice(2), text]))));
  say(t("Both characters were loaded.", "両方のキャラを読み込みました。"), t("Undo", "元に戻す"), () => {
    undos.forEach((undo) => undo());
    say("");
  });
}

// A link holds everything after its #, compressed so as to fit in a chat message.
const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

async function linkTo({ job, seed, fields }) {
  const packed = await through(JSON.stringify({ job, seed, fields }), new CompressionStream("deflate")).arrayBuffer();
  const text = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}${location.pathname}#run=${text.replaceAll("=", "").replaceAll("+", "-")}`;
}

export async function followLink() {
  if (!location.hash.startsWith("#run=")) return;
  const text = location.hash.slice("#run=".length);
  history.replaceState(null, "", location.pathname + location.search); // or a reload would load it over new work
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+")), (letter) => letter.charCodeAt(0));
    const { job, seed, fields } = await through(bytes, new DecompressionStream("deflate")).json();
    restore(fields);
    start(job === "odds" ? job : "battle", String(seed));
  } catch {
    say(t("This link is damaged. Was it cut short?", "リンクが壊れています。途中で切れていませんか？"), null, null, "failure");
  }
}
