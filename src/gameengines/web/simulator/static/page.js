// What all parts of the page share. Users' text goes in as text; only the server's escaped HTML goes in as HTML.
export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const form = $("form");
export const data = JSON.parse($("#data").textContent);
export const lang = document.documentElement.lang;
export const t = (en, ja) => (lang === "ja" ? ja : en);
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
export const FIELDS = data.fields; // of a character
export const ABOUT = ["owner", "background"]; // kept with the character, but no part of a battle
export const WHOLE = [...FIELDS, ...ABOUT];
export const pick = (fields, names) => Object.fromEntries(names.map((name) => [name, fields[name] ?? ""]));

export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const labelOf = (field) => field.labels[0].firstChild.data.trim();
export const button = (label, onclick, more) => el("button", { type: "button", onclick, ...more }, label);

// A tap is lost if its target moves or is redrawn during the press, so whatever comes late waits for this.
let press = null, release = () => {};
addEventListener("pointerdown", (event) => {
  if (event.button === 0 && !event.target.closest("select")) press ??= new Promise((lift) => (release = lift));
}, true);
for (const type of ["pointerup", "pointercancel", "contextmenu", "dragend"]) {
  addEventListener(type, () => setTimeout(() => { release(); press = null; }, 60), true); // after the click
}
export const handsOff = () => press;

// Redraws a section. If the reader has scrolled past it, what they are reading stays where it is.
export function withoutShift(section, redraw) {
  const top = () => $("#result").getBoundingClientRect().top;
  const before = top(), isPassed = section.getBoundingClientRect().bottom < 48; // a sliver may still show
  redraw();
  if (isPassed) scrollBy(0, top() - before);
}

export async function post(path, values) {
  const body = values instanceof Blob ? values : new URLSearchParams(values);
  const response = await fetch(`${path}?lang=${lang}`, { method: "POST", body, signal: AbortSignal.timeout(90_000) })
    .catch(() => null);
  const answer = await response?.json().catch(() => null);
  await handsOff();
  if (answer && response.ok) return answer;
  if (answer && response.status === 429) throw new Error(answer.error);
  throw new Error(response?.status === 413
    ? t("The text is too long to send.", "入力が長すぎて送信できません。")
    : t("The server did not answer. What you typed is kept.", "サーバーから応答がありません。入力内容は残っています。"));
}

export const hush = () => $$(".notice").forEach((notice) => notice.replaceChildren());

// Shows a message, over a dialog too, with a button if there is something to do about it.
export function say(text, label, action, className = "") {
  for (const notice of $$("#bar .notice, dialog[open] .notice")) {
    notice.replaceChildren(el("span", { className }, text), button("×", hush, { ariaLabel: t("Dismiss", "消す") }));
    if (label) notice.firstChild.after(button(label, () => { hush(); action(); }));
  }
}

// Tells of a change, and offers to undo it, and then the one before.
const undos = [];
export function sayDone(text, undo) {
  if (undo) undos.push(undo);
  say(text, undos.length && t("Undo", "元に戻す"), () => {
    undos.pop()();
    sayDone(undos.length ? t("Undone. You can go further back.", "元に戻しました。さらに戻せます。") : t("Undone.", "元に戻しました。"));
  });
}

export const fail = (text, retry) => say(text, retry && t("Try again", "再試行"), retry, "failure");

// Runs a task that needs the server. If it fails, the player is told and may try again.
export async function attempt(task, { isBackground = false } = {}) {
  try {
    await task();
  } catch (error) {
    if (!(isBackground && $(".failure"))) fail(error.message, () => attempt(task)); // a tap's retry comes first
  }
}

// Opens a dialog, and returns a test of whether this opening still lasts: a late answer must not act on another.
export function open(dialog, onConfirm) {
  const opening = (dialog.opening = {}), confirm = $("footer .primary", dialog);
  $(".notice", dialog).replaceChildren();
  if (confirm) confirm.onclick = onConfirm;
  if (!dialog.open) dialog.showModal();
  return () => dialog.open && dialog.opening === opening;
}

// Shows text to take away. `make` gives it, and may be slow.
export function offerCopy(label, make) {
  const box = $("#copied");
  const lasts = open($("#copy"), async () => {
    await made;
    box.select();
    const copied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
    say(copied ? t("Copied.", "コピーしました。") : t("Please copy the selected text.", "選択された文字をコピーしてください。"));
  });
  [box.labels[0].textContent, box.value] = [label, ""];
  const made = attempt(async () => {
    const text = await make();
    if (lasts()) box.value = text;
  });
}
