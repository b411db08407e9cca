// One character's form: its checks, and the ways in and out.
import { $, $$, ABOUT, FIELDS, WHOLE, attempt, data, el, form, handsOff, labelOf, lang, offerCopy, open, pick, post, same, sayDone, t, withoutShift }
  from "./page.js";
import { drawPlans, outlinePlans, splitPlans, withoutFalseComments } from "./plans.js";
import { earlier, keep, save, work } from "./store.js";

const BLANK = { vitality: "4", reflexes: "3", intelligence: "2" };
// A figure's heading and another heading, outside comments: no one field holds that.
const SHEET = [/^[^#＃\n]*(体力|vitality)[^\n]{0,30}[\d０-９]/im, /^[^#＃\n]*(スキル|パターン|(skills|patterns)\W*[:：])/im];

export function mark(field, problems = [], notes = []) {
  $(`#${field.id}-problems`).textContent = problems.join("\n");
  $(`#${field.id}-notes`).textContent = notes.join("\n");
  field.ariaInvalid = problems.length ? "true" : null;
}

export class Side {
  reopened = new Map(); // from a plan's text to its sentence and tree
  isChecked = false;

  constructor(section) {
    [this.section, this.id] = [section, section.dataset.side];
    const on = (selector, action) => ($(selector, section).onclick = action);
    on(".choose", () => this.choose());
    on(".paste", () => this.paste());
    on(".copy", () => offerCopy(t("This character's sheet", "このキャラのシート"), () => this.sheet()));
    on(".pick", () => this.pickSkills());
    for (const key of $$(".key", section)) {
      key.onmousedown = (event) => event.preventDefault(); // the caret stays where it is
      key.onclick = () => this.typePanel(key.dataset.special ?? key.dataset.panel);
    }
    section.oninput = (event) => (event.isComposing ? clearTimeout(this.timer) : this.changed(400));
    section.addEventListener("focusout", async ({ relatedTarget }) => {
      await handsOff();
      if (![relatedTarget, document.activeElement].includes(this.field("plans"))) this.dropFalseComments(); // not under the caret
    });
    section.addEventListener("compositionend", () => this.changed(400));
    for (const type of ["paste", "drop", "beforeinput"]) section.addEventListener(type, (e) => this.catchSheet(e));
  }

  field = (name) => form.elements[`${this.id}-${name}`];
  fields = () => Object.fromEntries(WHOLE.map((name) => [name, this.field(name).value]));
  values = (names = FIELDS) => names.map((name) => [`${this.id}-${name}`, this.field(name).value]);
  fieldsIn = (both) => Object.fromEntries(FIELDS.map((name) => [name, both[`${this.id}-${name}`] ?? ""]));
  label = (name) => labelOf(this.field(name));
  about = () => ({ identity: this.identity, ...pick(this.fields(), ABOUT) });
  keep = () => keep({ identity: this.identity, fields: this.fields(), plans: outlinePlans(this) });

  // It stays the same while a character is edited, and tells it from another of the same name.
  get identity() {
    return work.identities[this.id];
  }

  set({ identity = this.identity, ...fields }) {
    work.identities[this.id] = identity;
    for (const [name, text] of Object.entries(fields)) this.field(name).value = text;
    for (const fold of $$("details", this.section)) fold.open ||= $$("input, textarea", fold).some((field) => field.value);
    form.dispatchEvent(new Event("input"));
    this.changed(0);
  }

  // Changes what was typed, with a way back.
  replace(fields, message, notes = []) {
    const before = pick({ ...this.fields(), identity: this.identity }, Object.keys(fields));
    this.keep();
    this.set(fields);
    Object.assign($(".sheet-notes", this.section), { className: "note sheet-notes", textContent: notes.join("\n") });
    const undo = () => this.replace(before);
    if (message) sayDone(message, undo);
    return undo;
  }

  // Puts another character in this one's place.
  load(fields, message, notes) {
    const identity = fields.identity ?? Math.random().toString(36).slice(2);
    return this.replace({ ...pick(fields, WHOLE), identity }, message, notes);
  }

  // Changes some fields of this character.
  edit(fields, message) {
    const now = this.fields(), edited = { ...now, ...fields };
    edited.plans = withoutFalseComments(edited);
    this.replace(pick(edited, FIELDS.filter((name) => edited[name] !== now[name])), message);
  }

  dropFalseComments() {
    const plans = withoutFalseComments(this.fields());
    if (plans !== this.field("plans").value) withoutShift(this.section, () => this.set({ plans }));
  }

  // The identity, owner and background of this side of a result. What was added to them since is kept.
  aboutIn(run) {
    const fields = this.fieldsIn(run.fields), versions = [{ identity: this.identity, fields: this.fields() }, ...earlier()];
    versions.push(...data.guests.map((guest) => ({ fields: guest }))); // so that their credit is not lost
    const recorded = (each) => each.about?.[this.id];
    // A link has no owner or background, but its character may be one of the player's own.
    const twin = versions.find((each) => same(pick(each.fields, FIELDS), fields));
    const then = recorded(run)
      ?? recorded(work.runs.find((each) => recorded(each) && same(this.fieldsIn(each.fields), fields)) ?? {})
      ?? (twin && { identity: twin.identity ?? this.id, ...pick(twin.fields, ABOUT) })
      ?? { identity: work.runs.includes(run) ? this.id : undefined };
    const latest = then.identity && versions.find(({ identity = this.id, fields: { name, owner } }) =>
      identity === then.identity && name === fields.name && owner === (then.owner || owner));
    return { identity: then.identity, ...Object.fromEntries(ABOUT.map((name) => [name, latest?.fields[name] || then[name] || ""])) };
  }

  changed(delay) {
    this.isChecked = false;
    drawPlans(this);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => attempt(() => this.check(), { isBackground: true }), delay);
  }

  async check() {
    clearTimeout(this.timer);
    const fields = this.fields(), plans = splitPlans(fields.plans).map((plan) => ["plan", plan.text]);
    const found = await post(`check/${this.id}`, [...this.values(WHOLE), ...plans]);
    if (!same(fields, this.fields())) return found; // a newer check is on its way
    withoutShift(this.section, () => this.show(found, fields));
    return found;
  }

  show(found, fields) {
    for (const field of WHOLE.map(this.field)) mark(field, found.problems[field.id], found.notes[field.id]);
    const skill = (name) => el("li", {}, $(`[data-skill="${name}"] .skill`).cloneNode(true));
    const panel = (kind) => $(`i[data-special="${kind}"], i[data-panel="${kind}"]:not([data-special])`)?.cloneNode(true) ?? kind;
    const pattern = ([name, panels]) => el("li", {}, el("b", {}, `${name} `), ...panels.map(panel));
    const isUsed = (tile) => found.patterns?.some(([, panels]) => panels.includes(tile.dataset.special));
    const specials = $$(".specials i", this.section).filter(isUsed);
    if (found.skills || !fields.patterns || this.shown !== this.identity) { // else the lists would blink at each slip
      this.shown = this.identity;
      $(".skills", this.section).replaceChildren(...(found.skills ?? []).map(skill));
      $(".in-use", this.section).replaceChildren(...specials.map((tile) => el("li", {}, tile.parentElement.cloneNode(true))));
      $(".patterns", this.section).replaceChildren(...(found.patterns ?? []).map(pattern));
    }
    [this.reopened, this.isChecked] = [new Map(found.reopened), true];
    drawPlans(this);
    this.offerMend(found.mend, fields.plans);
  }

  offerMend(mend, plans) {
    const offer = $(".mend", this.section);
    offer.hidden = !mend;
    if (!mend) return;
    offer.textContent = t(`Change line ${mend.line} to: `, `${mend.line}行目をこう直す：`) + mend.text.trim();
    offer.onclick = () => {
      if (plans !== this.field("plans").value) return this.changed(0); // the line may have moved
      const lines = plans.split("\n");
      lines[mend.line - 1] = mend.text;
      this.edit({ plans: lines.join("\n") }, t("Mended.", "修正しました。"));
    };
  }

  // A character with mistakes has no proper sheet, but what was typed can still be taken away.
  async sheet() {
    this.dropFalseComments();
    const typed = [...ABOUT, ...FIELDS].filter((name) => this.field(name).value);
    const { sheet } = await this.check().catch(() => ({}));
    return sheet ?? typed.map((name) => `${this.label(name)}: ${this.field(name).value}\n`).join("");
  }

  choose() {
    const dialog = $("#choose");
    const choice = (fields, detail, name = fields.name || t("No name", "名無し")) => {
      const onclick = () => {
        dialog.close();
        this.load(fields, t(`Loaded: ${name}`, `「${name}」を読み込みました。`));
      };
      return el("button", { className: "choice", onclick }, name, ...[detail].flat().map((line) => el("small", { className: line === fields.credit ? "whole" : "" }, line)));
    };
    const titled = (name) => $(`[data-skill="${CSS.escape(name)}"] .skill b`)?.textContent ?? name;
    const outline = (f) => `${f.vitality}/${f.reflexes}/${f.intelligence}　${f.patterns}　${f.skills.split("、").map(titled).join(t(", ", "、"))}`;
    const when = (time) => new Date(time).toLocaleString(lang, { dateStyle: "short", timeStyle: "medium" });
    const kept = earlier().map(({ identity, fields, plans = [], time }) => choice({ ...fields, identity }, [when(time), outline(fields), ...plans]));
    const group = (title, choices) => (choices.length ? [el("h3", {}, title), ...choices] : []);
    $(".content", dialog).replaceChildren(
      choice(BLANK, t("Start from nothing", "一から作る"), t("Blank character", "白紙のキャラ")),
      ...group(t("Presets", "定義済みキャラ"), data.presets.map((fields) => choice(fields, outline(fields)))),
      ...group(t("From the original tournament", "元の大会のキャラ"), data.guests.map((fields) => choice(fields, [fields.credit, outline(fields)]))),
      ...group(t("Your earlier characters", "以前の入力"), kept));
    open(dialog);
  }

  paste(text) {
    const dialog = $("#paste"), box = $("#sheet"), file = $("[type=file]", dialog), problem = $(".problem", dialog);
    const read = (body) => attempt(async () => {
      const { fields, notes, faulty, error, line } = await post("read", body);
      if (!lasts()) return;
      problem.textContent = error ?? "";
      if (error) {
        const caret = box.value.split("\n").slice(0, line ?? 0).join("\n").length; // at the mistake, with nothing selected
        box.setSelectionRange(caret, caret);
        box.focus();
        return problem.scrollIntoView({ block: "nearest" });
      }
      dialog.close();
      this.load(fields, faulty ? t("The sheet was loaded. Please mend what is marked in red.", "シートを読み込みました。赤く示した欄を直してください。")
        : t("The sheet was loaded.", "シートを読み込みました。"), notes);
      const above = $(".sheet-notes", this.section);
      if (faulty === "sheet") above.classList.replace("note", "problem");
      if (faulty) (this.field(faulty) ?? above).scrollIntoView({ block: "center" });
    });
    const lasts = open(dialog, () => read({ sheet: box.value }));
    box.oninput = () => { work.drafts[`${this.id} sheet`] = box.value; save(); };
    file.onchange = () => file.files[0] && read(new Blob(file.files));
    [box.value, file.value, problem.textContent] = [text ?? work.drafts[`${this.id} sheet`] ?? "", "", ""];
    box.select(); // so that pasting replaces the last sheet
    if (text) { box.oninput(); read({ sheet: text }); }
  }

  catchSheet(event) {
    if (event.target === this.field("background")) return; // prose may well speak of figures and skills
    const text = (event.clipboardData ?? event.dataTransfer)?.getData("text") ?? event.data ?? "";
    const overflows = event.target.tagName === "INPUT" && text.trim().includes("\n");
    if (!event.cancelable || !(overflows || SHEET.every((heading) => heading.test(text)))) return;
    event.preventDefault();
    this.paste(text);
  }

  typePanel(panel) {
    const box = this.field("patterns"), at = document.activeElement === box ? box.selectionEnd : box.value.length;
    box.setRangeText(panel, at, at, "end");
    this.set({ plans: withoutFalseComments(this.fields()) });
  }

  pickSkills() {
    const dialog = $("#skills");
    for (const row of $$("[data-skill]", dialog)) {
      $("button", row).onclick = () => {
        const field = row.dataset.field ?? "skills", skills = this.field(field).value.replace(/[\s、,]+$/, ""), name = row.dataset.skill;
        const added = skills && skills + (skills.includes("\n") ? "\n" : "、");
        this.edit({ [field]: added + name }, t(`Added ${name}.`, `${name}を追加しました。`));
      };
    }
    open(dialog);
  }
}
