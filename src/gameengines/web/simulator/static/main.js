// Brings back the player's work, and connects the parts of the page.
import { openFile, saveToFile } from "../../keep.js";
import { Side } from "./character.js";
import { $, $$, data, fail, form, hush, open, same, say, t } from "./page.js";
import { followLink, loadBoth, showResults, start } from "./results.js";
import { carry, save, work } from "./store.js";

const sides = $$("[data-side]").map((section) => new Side(section));
const fields = $$("[aria-describedby]", form), ticks = $$("[type=checkbox]", form);
const arrived = sides.map((side) => side.fields());

for (const field of fields) {
  if (!(data.posted && field.id === "seed")) field.value = work.form[field.id] ?? field.value;
}
if (!data.posted) for (const tick of ticks) tick.checked = work[tick.name] ?? false;
form.addEventListener("input", () => {
  work.form = Object.fromEntries(fields.map((field) => [field.id, field.value]));
  for (const tick of ticks) work[tick.name] = tick.checked;
  save();
});
for (const side of sides) side.set({});
showResults(sides);

form.onsubmit = (event) => {
  hush();
  event.preventDefault();
  if (event.submitter.id !== "language") return start(event.submitter.value, $("#seed").value);
  carry(`?lang=${t("ja", "en")}`);
  location.reload();
};
// Enter also ends a word in Japanese input, so it submits nothing, except from a finished seed.
form.onkeydown = (event) => {
  if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
  if (event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  if (event.target.id === "seed") start("battle", event.target.value);
};

for (const opener of $$("[data-open]")) opener.onclick = () => open($(`#${opener.dataset.open}`));
for (const jump of $$("[data-go]")) jump.onclick = () => $(`#${jump.dataset.go}`).scrollIntoView();
for (const dialog of $$("dialog")) $(".close", dialog).onclick = () => dialog.close();
for (const search of $$("[type=search]")) {
  const inHiragana = (letter) => String.fromCharCode(letter.charCodeAt(0) - 0x60);
  const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, inHiragana).replace(/[\s_・=]/g, "");
  search.oninput = () => {
    for (const row of $$("li", search.parentElement)) row.hidden = !plain(row.textContent).includes(plain(search.value));
    $(".no-match", search.parentElement).hidden = Boolean($("li:not([hidden])", search.parentElement));
  };
}

const keepBoth = () => sides.forEach((side) => side.keep());
$("#keep").onclick = () => open($("#file"), () => { keepBoth(); saveToFile(); });
$("#file input").onchange = async ({ target }) => {
  try {
    await openFile(target.files[0]);
    say(t("Opened. The characters are under Choose, and the seats under Games.", "開きました。キャラは「選ぶ」に、席は「ゲーム一覧」にあります。"));
  } catch (error) {
    fail(error.message);
  }
  target.value = "";
};

// Another tab may save over this one's work, and a page that comes back from the history is behind its own.
document.onvisibilitychange = () => document.hidden && keepBoth();
addEventListener("beforeunload", () => { keepBoth(); carry(); });
onpageshow = (event) => event.persisted && location.reload();
onhashchange = followLink;

document.documentElement.classList.add("ready");
followLink();
if (data.posted) {
  carry(location.pathname + location.search); // so that a reload posts nothing again
  if (!same(arrived, sides.map((side) => side.fields()))) loadBoth(arrived);
  if (data.job) start(data.job === "odds" ? "odds" : "battle", data.seed || $("#seed").value);
}
