// The coach's advice on a result. It is stored with the result, and its changes can be tried in the form.
import { $$, FIELDS, attempt, button, data, el, lang, say, t } from "./page.js";
import { mergePlans } from "./plans.js";
import { save } from "./store.js";

// A button that asks for advice on one side of a result, and the place where the advice is shown.
export function coaching(run, side, ask) {
  const title = t(`Advice for ${data.marks[side.id]}`, `${data.marks[side.id]}への助言`);
  const body = el("div"), place = el("details", { className: "coaching", hidden: true }, el("summary", {}, title), body);

  function show() {
    const advice = run.advice[side.id];
    [place.hidden, place.open, body.innerHTML] = [false, advice.open, advice.html[lang]];
    place.ontoggle = () => { advice.open = place.open; save(); };
    $$(".change", body).forEach((change, at) =>
      change.append(button(t(`Try change ${at + 1}`, `案${at + 1}を試す`), () => adopt(run, side, at))));
  }

  async function fetchAdvice() {
    [asker.disabled, place.hidden, place.open] = [true, false, true];
    body.textContent = t("The coach is trying changes. This can take a minute…", "コーチが変更を試しています。1分ほどかかることがあります…");
    const answer = await ask().finally(() => ([asker.disabled, body.textContent] = [false, ""]));
    if (!answer.advice) return (body.textContent = answer.error ?? Object.values(answer.problems).join("\n"));
    run.advice[side.id] = { html: answer.advice, builds: answer.builds, open: true };
    save();
    show();
  }

  const asker = button(title, () => (run.advice[side.id] ? (place.open = true) : attempt(fetchAdvice)), { className: "why" });
  if (run.advice[side.id]) show();
  return { asker, place };
}

// Makes a change on top of whatever was edited since the result. If the two collide, the player decides.
function adopt(run, side, at) {
  const { builds } = run.advice[side.id], coached = side.fieldsIn(run.fields), advised = { ...coached, ...builds[at] };
  const now = side.fields(), changed = {}, collisions = [];
  for (const name of FIELDS) {
    const isTried = builds.some((build) => build[name] === now[name]); // so another change makes way for this one
    if (isTried || now[name] === coached[name]) changed[name] = advised[name];
    else if (name in builds[at]) changed[name] = name === "plans" ? mergePlans(coached.plans, advised.plans, now.plans) : null;
    if (changed[name] === null) collisions.push(side.label(name));
  }
  const isAnother = side.identity !== (run.about?.[side.id].identity ?? side.id) && now.name !== coached.name;
  if (!isAnother && !collisions.length) return side.edit(changed, t("The change was made.", "変更を適用しました。"));
  const edited = collisions.join(t(", ", "、"));
  say(isAnother ? t("Not changed: this advice is for another character.", "別のキャラへの助言なので、適用していません。")
    : t(`Not changed: it would undo your edits to ${edited}.`, `${edited}の編集が消えてしまうため、適用していません。`),
  t("Load the advised build", "助言どおりのキャラを読み込む"),
  () => side.load({ ...advised, ...side.aboutIn(run) }, t("Loaded. Yours is under Choose.", "読み込みました。元のキャラは「選ぶ」にあります。")));
}
