// Brings back the player's work, and connects the parts of the page.
import { Side } from "./character.js";
import { $, $$, data, form, hush, open, t } from "./page.js";
import { followLink, restore, showResults, start } from "./results.js";
import { isSaved, save, work } from "./store.js";

const sides = $$("[data-side]").map((section) => new Side(section));
const fields = $$("[aria-describedby]", form), ticks = $$("[type=checkbox]", form);
const arrived = Object.fromEntries(sides.flatMap((side) => side.values()));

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
  if (event.submitter.id !== "language") start(event.submitter.value, $("#seed").value);
  else if (isSaved()) location.replace(`?lang=${t("ja", "en")}`);
  else return; // the form itself carries the characters across
  event.preventDefault();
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
  const plain = (text) => text.normalize("NFKC").toLowerCase().trim();
  search.oninput = () => {
    for (const row of $$("li", search.parentElement)) row.hidden = !plain(row.textContent).includes(plain(search.value));
    $(".no-match", search.parentElement).hidden = Boolean($("li:not([hidden])", search.parentElement));
  };
}

// Another tab may save over this one's work, and a page that comes back from the history is behind its own.
document.onvisibilitychange = () => document.hidden && sides.forEach((side) => side.shelve());
onpageshow = (event) => event.persisted && isSaved() && location.reload();
onhashchange = followLink;

document.documentElement.classList.add("ready");
followLink();
if (data.posted) {
  history.replaceState(null, "", location.pathname + location.search); // so that a reload posts nothing again
  restore(arrived);
  if (data.job) start(data.job === "odds" ? "odds" : "battle", data.seed || $("#seed").value);
}
