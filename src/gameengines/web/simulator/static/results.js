// Battles and odds, newest first. Each keeps the characters and the seed that made it, so it can be had again.
import { coaching } from "./advice.js";
import { mark } from "./character.js";
import { $, $$, FIELDS, attempt, button, data, el, fail, form, labelOf, lang, offerCopy, pick, post, same, say, sayDone, t } from "./page.js";
import { carry, save, work } from "./store.js";

const MAX_RUNS = 30; // of battles, and of odds
const cards = new Map(), details = new WeakMap(), pending = new Set();
let sides, isLeaving = false;
addEventListener("beforeunload", () => (isLeaving = true));

const characters = () => Object.fromEntries(sides.flatMap((side) => side.values()));
const abouts = () => Object.fromEntries(sides.map((side) => [side.id, side.about()]));
const ask = ({ job, seed, fields, revision }, more) => post("run", { ...fields, seed, revision, do: job, explain: "on", ...more });

// Release 0.2 did not state its rules. Release 0.3, which had no abilities, had another ヒュドラボルテージ.
function revisionOf({ revision = 2, fields }) {
  const hasHydra = /(?<![ァ-ヶｦ-ﾟa-z])(ヒ|ﾋ|ひ|hy|ｈｙ)/i.test(`${fields["a-skills"]} ${fields["b-skills"]}`);
  return revision === 3 && !("a-abilities" in fields) && hasHydra ? "0.3" : revision;
}

export function showResults(both) {
  sides = both;
  $("#runs").replaceChildren();
  for (const run of work.runs) {
    Object.assign(run, { fields: pick(run.fields, Object.keys(characters())), revision: revisionOf(run), advice: run.advice ?? {} });
    $("#runs").append(card(run));
  }
  form.addEventListener("input", markStale);
  markStale();
  for (const asked of work.pending) request({ revision: data.revision, ...asked });
}

// Runs the characters that are in the form.
export function start(job, seed) {
  for (const side of sides) side.dropFalseComments();
  request({ job, seed, fields: characters(), about: abouts(), revision: data.revision });
}

function request(asked) {
  $("#result").scrollTop = 0; // at once, since a page that jumps later takes the next tap with it
  if (getComputedStyle($("#result")).position !== "sticky") $("#result").scrollIntoView();
  if (asked.job === "odds" && [...pending].some((other) => same(other, asked))) return; // it would give the same answer
  attempt(async () => {
    pending.add(asked);
    showPending();
    const { details: html, error, problems, ...found } = await ask(asked).finally(() => { pending.delete(asked); showPending(); });
    mark($("#seed"), problems?.seed);
    if (error) fail(error);
    else if (problems) showProblems(problems, asked.fields);
    else add({ ...asked, ...found, fields: pick(asked.fields, Object.keys(characters())) }, html);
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
  const making = (each) => [each.job, each.seed, each.fields, each.revision];
  const others = work.runs.filter((other) => !same(making(other), making(run)));
  const alike = others.filter((other) => other.job === run.job);
  const last = alike.find((other) => other.fields["b-name"] === run.fields["b-name"] && other.revision === run.revision);
  run.advice = work.runs.find((other) => !others.includes(other))?.advice ?? {};
  if (run.job === "battle") details.set(run, html);
  else if (last) run.since = { rate: last.rate, luck: luck(run, last), changed: changes(run, last) };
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
  return run.seed === before.seed || (run.exact && before.exact) ? ids : [...ids, "seed"];
}

// How much of the difference between two rates may be luck.
function luck(run, before) {
  if (run.exact && before.exact) return "none";
  return run.low > before.high || run.high < before.low ? "some" : "all";
}

const LUCK = {
  none: t("Both rates are exact, so none of this is luck.", "どちらも厳密な確率なので、偶然の差ではありません。"),
  some: t("The size of this is an estimate.", "差の大きさは推定値です。"),
  all: t("This may be luck.", "偶然の差かもしれません。"),
};

function comparison({ rate, since: { rate: before, luck, changed } }) {
  const owner = (id) => $(`#${id}`).closest("[data-side]")?.querySelector("h2").textContent.concat(t(" ", "の")) ?? "";
  const label = (id) => owner(id) + labelOf($(`#${id}`));
  const points = (rate < before ? "" : "+") + (100 * (rate - before)).toFixed(1), was = (100 * before).toFixed(1);
  const list = changed.map(label).join(t(", ", "、"));
  return el("p", { className: "since" },
    el("b", {}, t(`Character ①: ${points} points, from ${was}% against this opponent`, `キャラ①：同じ相手との前回の ${was}% から ${points}ポイント`)), el("br"),
    LUCK[luck], luck && el("br"), t(`Changed: ${list || "nothing"}`, `変更：${list || "なし"}`));
}

function fold(run) {
  run.open = false;
  $(".more", cards.get(run)).open = false;
  $(".details", cards.get(run)).replaceChildren();
}

function card(run) {
  const body = el("div", { className: "details" }), isEarlier = run.revision !== data.revision;
  const coaches = isEarlier ? [] : sides.map((side) => coaching(run, side, () => ask(run, { do: "coach", seed: "", side: side.id })));
  const heading = run.job === "odds" ? t("What each plan line did", "プランの各行の働き") : t("Battle log", "戦闘ログ");
  const more = el("details", { className: "more", open: run.open }, el("summary", {}, heading), body);
  const show = async () => {
    body.textContent = t("Loading…", "読み込み中…");
    if (!details.has(run)) {
      const answer = await ask(run, { do: run.job === "odds" ? "usage" : "battle" }).catch((error) => {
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
    isEarlier && el("p", { className: "note" },
      t("This was played by the earlier rules. A new run follows the designer's.",
        "以前のルールでの結果です。新しく実行すると、作者のルールに従います。")),
    el("div", { innerHTML: run.summary[lang] }), run.since && comparison(run),
    el("div", { className: "actions" },
      button(t("Link", "リンク"), () => offerCopy(t("Whoever opens this link sees this result, and both sheets with their plans.",
        "このリンクを開くと、同じ結果と、プランを含む両方のキャラが表示されます。"), () => linkTo(run))),
      ...coaches.map((each) => each.asker),
      button(t("Rerun", "再実行"), () => start(run.job, run.seed), { className: "if-stale",
        title: t("With the same seed and the present characters", "同じシードと今のキャラで") }),
      button(t("Restore characters", "この時のキャラに戻す"), () => restore(run), { className: "if-stale" })),
    ...coaches.map((each) => each.place), more);
  cards.set(run, article);
  return article;
}

function hasChanged(side, run) {
  const owner = run.about?.[side.id].owner;
  return !same(side.fieldsIn(run.fields), pick(side.fields(), FIELDS)) || Boolean(owner && owner !== side.about().owner);
}

function markStale() {
  for (const [run, article] of cards) article.classList.toggle("is-stale", sides.some((side) => hasChanged(side, run)));
}

// Puts a result's characters back in the form. A side that has not changed is left alone.
function restore(run) {
  const both = sides.map((side) => hasChanged(side, run) && { ...side.fieldsIn(run.fields), ...side.aboutIn(run) });
  if (both.some(Boolean)) loadBoth(both);
}

export function loadBoth(both) {
  const undos = sides.map((side, at) => both[at] && side.load(both[at])).filter(Boolean);
  sayDone(t("The characters were loaded.", "キャラを読み込みました。"), () => undos.forEach((undo) => undo()));
}

// A link holds everything after its #, compressed so as to fit in a chat message.
const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

async function linkTo(run) {
  const { job, seed, fields, revision } = run;
  const packed = await through(JSON.stringify({ job, seed, fields, revision }), new CompressionStream("deflate")).arrayBuffer();
  const text = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}${location.pathname}#run=${text.replaceAll("=", "").replaceAll("+", "-")}`;
}

export async function followLink() {
  if (!location.hash.startsWith("#run=")) return;
  const text = location.hash.slice("#run=".length);
  carry(location.pathname + location.search); // or a reload would load it over new work
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+")), (letter) => letter.charCodeAt(0));
    const run = await through(bytes, new DecompressionStream("deflate")).json();
    restore({ fields: run.fields });
    request({ job: run.job === "odds" ? "odds" : "battle", seed: String(run.seed), fields: characters(), about: abouts(), revision: revisionOf(run) });
  } catch {
    fail(t("This link is damaged. Was it cut short?", "リンクが壊れています。途中で切れていませんか？"));
  }
}
