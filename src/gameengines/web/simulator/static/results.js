// Battles and odds, newest first. Each keeps the characters and the seed that made it, so it can be had again.
import { mark } from "./character.js";
import { $, $$, attempt, button, data, el, fail, form, lang, offerCopy, post, same, say, sayDone, t } from "./page.js";
import { splitPlans } from "./plans.js";
import { save, work } from "./store.js";

const MAX_RUNS = 30; // of battles, and of odds
const UNSTATED = 2; // the revision of the rules in links and stored results that do not say
const cards = new Map(), details = new WeakMap(), pending = new Set();
let sides, isLeaving = false;
addEventListener("beforeunload", () => (isLeaving = true));

const characters = () => Object.fromEntries(sides.flatMap((side) => side.values()));
const revisionOf = (run) => run.revision ?? UNSTATED;

function ask(job, seed, fields, revision = "") {
  const plans = ({ id }) => splitPlans(fields[`${id}-plans`] ?? "").filter((plan) => plan.code).map((plan) => [`${id}-plan`, plan.text]);
  return post("run", [...Object.entries({ ...fields, seed, revision, do: job, explain: "on" }), ...sides.flatMap(plans)]);
}

export function showResults(both) {
  sides = both;
  $("#runs").replaceChildren();
  work.runs.forEach((run) => $("#runs").append(card(run)));
  form.addEventListener("input", markStale);
  markStale();
  for (const { job, seed, fields, revision } of work.pending) start(job, seed, fields, revision);
}

export function start(job, seed, fields = characters(), revision) {
  const asked = { job, seed, fields, revision };
  $("#result").scrollTop = 0; // at once, since a page that jumps later takes the next tap with it
  if (getComputedStyle($("#result")).position !== "sticky") $("#result").scrollIntoView();
  if (job === "odds" && [...pending].some((other) => same(other, asked))) return; // it would give the same answer
  attempt(async () => {
    pending.add(asked);
    showPending();
    const answer = await ask(job, seed, fields, revision).finally(() => { pending.delete(asked); showPending(); });
    mark($("#seed"), answer.problems?.seed);
    if (answer.error) fail(answer.error);
    else if (answer.problems) showProblems(answer.problems, fields);
    else add({ job, fields, seed: answer.seed, revision: answer.revision, rate: answer.rate, summary: answer.summary }, answer.details);
  });
}

function showPending() {
  const jobs = [...pending].map((asked) => asked.job);
  for (const pressed of $$("#bar [name=do]")) pressed.ariaBusy = String(jobs.includes(pressed.value));
  $(".working").textContent = !jobs.length ? "" : jobs.includes("odds") ? t("Counting…", "計算中…") : t("Fighting…", "対戦中…");
  if (isLeaving) return; // leaving cuts requests off, and the next page takes them up
  work.pending = [...pending];
  save();
}

function showProblems(problems, fields) {
  if (!same(fields, characters())) return fail(t("Not run: there were mistakes.", "入力に誤りがあり、実行できませんでした。"));
  const marked = $$("[aria-describedby]", form).filter((field) => field.id in problems);
  for (const field of marked) mark(field, problems[field.id]);
  say(t("Please mend what is marked in red.", "赤く示した欄を直してください。"));
  marked[0].focus({ preventScroll: true });
  $(`#${marked[0].id}-problems`).scrollIntoView({ block: "center" });
}

function add(run, html) {
  const making = (each) => [each.job, each.seed, each.fields, revisionOf(each)];
  const others = work.runs.filter((other) => !same(making(other), making(run)));
  const alike = others.filter((other) => other.job === run.job);
  const last = alike.find((other) => other.fields["b-name"] === run.fields["b-name"] && revisionOf(other) === run.revision);
  if (run.job === "battle") details.set(run, html);
  else if (last) run.since = { rate: last.rate, changed: changes(run, last) };
  run.open = run.job === "battle";
  work.runs = [run, ...others.filter((other) => other !== alike[MAX_RUNS - 1])];
  for (const [other, article] of cards) {
    fold(other);
    if (!work.runs.includes(other)) { article.remove(); cards.delete(other); }
  }
  $("#runs").prepend(card(run));
  save();
  markStale();
}

function changes(run, before) {
  const ids = Object.keys(run.fields).filter((id) => run.fields[id] !== before.fields[id]);
  return run.seed === before.seed ? ids : [...ids, "seed"];
}

function comparison({ rate, since: { rate: before, changed } }) {
  const owner = (id) => $(`#${id}`).closest("[data-side]")?.querySelector("h2").textContent.concat(t(" ", "の")) ?? "";
  const label = (id) => owner(id) + $(`#${id}`).labels[0].firstChild.data.trim();
  const points = (rate < before ? "" : "+") + (100 * (rate - before)).toFixed(1), was = (100 * before).toFixed(1);
  const list = changed.map(label).join(t(", ", "、"));
  return el("p", { className: "since" },
    el("b", {}, t(`Character 1: ${points} points, from ${was}% against this opponent`, `キャラ 1：同じ相手との前回の ${was}% から ${points}`)), el("br"),
    t(`Changed: ${list}`, `変更：${list}`));
}

function fold(run) {
  run.open = false;
  $("details", cards.get(run)).open = false;
  $(".details", cards.get(run)).replaceChildren();
}

function coach(run, asker, place) {
  attempt(async () => {
    [asker.disabled, place.textContent] = [true, t("The coach is playing thousands of battles…", "コーチが何千試合も試しています…")];
    const answer = await ask("coach", "", run.fields).finally(() => ([asker.disabled, place.textContent] = [false, ""]));
    if (!answer.details) return (place.textContent = answer.error ?? Object.values(answer.problems).join("\n"));
    place.innerHTML = answer.details;
    const coached = fieldsOf(sides[0], run.fields);
    const adopt = (fields, at) => button(t(`Try change ${at + 1}`, `案${at + 1}を試す`),
      () => sides[0].load({ ...coached, ...fields }, t("The change was made.", "変更を適用しました。")));
    $$(".change", place).forEach((change, at) => change.append(adopt(answer.builds[at], at)));
  });
}

function card(run) {
  const body = el("div", { className: "details" }), coaching = el("div", { className: "coaching" });
  const heading = run.job === "odds" ? t("What each plan line did", "プランの各行の働き") : t("Battle log", "戦闘ログ");
  const more = el("details", { open: run.open }, el("summary", {}, heading), body);
  const show = async () => {
    body.textContent = t("Loading…", "読み込み中…");
    if (!details.has(run)) {
      const answer = await ask(run.job === "odds" ? "usage" : "battle", run.seed, run.fields, revisionOf(run)).catch((error) => {
        body.textContent = error.message;
        throw error;
      });
      if (!answer.details) return (body.textContent = answer.error ?? Object.values(answer.problems).join("\n"));
      details.set(run, answer.details);
    }
    if (more.open) body.innerHTML = details.get(run);
  };
  more.ontoggle = () => {
    const other = more.open && work.runs.find((each) => each !== run && each.open); // one is open at a time
    if (other) { fold(other); more.scrollIntoView({ block: "nearest" }); }
    run.open = more.open;
    save();
    if (more.open) attempt(show);
  };
  const article = el("article", {},
    el("p", { className: "stale" }, t("Out of date: the characters have changed", "古い結果：キャラが変更されています")),
    revisionOf(run) < data.revision && el("p", { className: "note" },
      t("This was played by the earlier rules. A new run uses the designer's rulebook.",
        "以前のルールでの結果です。新しく実行すると、作者のルールブックに従います。")),
    el("div", { innerHTML: run.summary[lang] }), run.since && comparison(run),
    el("div", { className: "actions" },
      button(t("Link", "リンク"), () => offerCopy(t("Whoever opens this link sees this result, and both sheets with their plans.",
        "このリンクを開くと、同じ結果と、プランを含む両方のキャラが表示されます。"), () => linkTo(run))),
      button(t("Why does character 1 lose?", "キャラ 1 はなぜ負ける？"), ({ target }) => coach(run, target, coaching), { className: "why" }),
      button(t("Rerun", "再実行"), () => start(run.job, run.seed), { className: "if-stale",
        title: t("With the same seed and the present characters", "同じシードと今のキャラで") }),
      button(t("Restore characters", "この時のキャラに戻す"), () => restore(run.fields), { className: "if-stale" })),
    coaching, more);
  cards.set(run, article);
  return article;
}

function markStale() {
  const now = characters();
  for (const [run, article] of cards) article.classList.toggle("is-stale", !same(run.fields, now));
}

function fieldsOf(side, both) {
  const own = Object.entries(both).filter(([id]) => id.startsWith(`${side.id}-`));
  return Object.fromEntries(own.map(([id, text]) => [id.slice(2), text]));
}

export function restore(fields) {
  if (same(fields, characters())) return;
  const undos = sides.map((side) => side.load(fieldsOf(side, fields)));
  sayDone(t("Both characters were loaded.", "両方のキャラを読み込みました。"), () => undos.forEach((undo) => undo()));
}

// A link holds everything after its #, compressed so as to fit in a chat message.
const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

async function linkTo(run) {
  const { job, seed, fields } = run, revision = revisionOf(run);
  const packed = await through(JSON.stringify({ job, seed, fields, revision }), new CompressionStream("deflate")).arrayBuffer();
  const text = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}${location.pathname}#run=${text.replaceAll("=", "").replaceAll("+", "-")}`;
}

export async function followLink() {
  if (!location.hash.startsWith("#run=")) return;
  const text = location.hash.slice("#run=".length);
  history.replaceState(null, "", location.pathname + location.search); // or a reload would load it over new work
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+")), (letter) => letter.charCodeAt(0));
    const run = await through(bytes, new DecompressionStream("deflate")).json();
    restore(run.fields);
    start(run.job === "odds" ? "odds" : "battle", String(run.seed), characters(), revisionOf(run));
  } catch {
    fail(t("This link is damaged. Was it cut short?", "リンクが壊れています。途中で切れていませんか？"));
  }
}
