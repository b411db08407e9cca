// What the browser keeps. Each tab has its own work, and a new tab starts from the latest of any.
import { data, same, say, t } from "./page.js";

const WORK = "simulator-work", EARLIER = "simulator-earlier", MAX_EARLIER = 300, MAX_EARLIER_TEXT = 1_000_000;
const unsaved = new Map(); // what did not fit, or all of it where storage is turned off

function read(storage, key) {
  try {
    return unsaved.get(key) ?? JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function write(storages, key, value) {
  try {
    for (const storage of storages) window[storage].setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    if (!unsaved.size) say(t("This browser cannot save your work. Copy your sheets before you leave.",
      "このブラウザには保存できません。閉じる前にシートをコピーしてください。"));
    unsaved.set(key, value);
  }
}

export const work = { form: {}, drafts: {}, runs: [], pending: [], ...(read("sessionStorage", WORK) ?? read("localStorage", WORK)) };
export const save = () => write(["sessionStorage", "localStorage"], WORK, work);
export const isSaved = () => !unsaved.has(WORK);
export const earlier = () => read("localStorage", EARLIER) ?? [];

// Keeps a character where the player can get it back, with a line on each of its plans to know it by.
export function shelve(fields, plans) {
  if (data.presets.some((preset) => Object.keys(fields).every((key) => preset[key] === fields[key]))) return;
  const others = earlier().filter((each) => !same(each.fields, fields));
  let room = MAX_EARLIER_TEXT;
  const fits = (each, at) => at < MAX_EARLIER && (room -= JSON.stringify(each).length) > 0;
  write(["localStorage"], EARLIER, [{ fields, plans, time: Date.now() }, ...others].filter(fits));
}
