// What the browser keeps. Each tab has its own work, and a new tab starts from the latest of any.
import { recall, remember } from "../../keep.js";
import { WHOLE, data, pick, same, say, t } from "./page.js";

const WORK = "simulator-work", EARLIER = "simulator-earlier", MAX_OLD_VERSIONS = 300, MAX_OLD_TEXT = 1_000_000;
let hasFailed = false;

function note(isStored) {
  if (isStored || hasFailed) return;
  hasFailed = true;
  say(t("This browser cannot store your work. Use File to save it before you close this tab.",
    "このブラウザには保存できません。タブを閉じる前に「保存」でファイルに保存してください。"));
}

function inThisTab(use) {
  try {
    return use(sessionStorage) ?? true;
  } catch {
    return false;
  }
}

// Where storage is blocked or full, the tab's history carries the work over a reload or a change of language.
export const carry = (address) => history.replaceState(hasFailed ? { work, earlier: earlier() } : null, "", address);
const carried = history.state;

const stored = inThisTab((storage) => JSON.parse(storage.getItem(WORK)) ?? false) || recall(WORK);
export const work = { form: {}, identities: { a: "a", b: "b" }, drafts: {}, runs: [], pending: [], ...(carried?.work ?? stored) };
export const save = () => note(remember(WORK, work) & inThisTab((storage) => storage.setItem(WORK, JSON.stringify(work))));

// The characters that were replaced, newest first.
export const earlier = () => recall(EARLIER, []).map((each) => ({ ...each, fields: pick(each.fields, WHOLE) }));

// Keeps a character where the player can get it back. `plans` is a line on each plan, to know it by.
export function keep(version) {
  if ([...data.presets, ...data.guests].some((preset) => same(pick(preset, WHOLE), version.fields))) return;
  const versions = [{ time: Date.now(), ...version }, ...earlier().filter((each) => !same(each.fields, version.fields))];
  const seen = new Set();
  let places = MAX_OLD_VERSIONS, room = MAX_OLD_TEXT;
  const stays = (each) => {
    const character = JSON.stringify([each.identity, each.fields.name, each.fields.owner]);
    const isLatest = !seen.has(character); // which is never dropped, however much the others are edited
    seen.add(character);
    return isLatest || (places-- > 0 && (room -= JSON.stringify(each).length) > 0);
  };
  note(remember(EARLIER, versions.filter(stays)));
}

if (carried) {
  const known = new Set(earlier().map((each) => JSON.stringify(each.fields)));
  hasFailed = !remember(EARLIER, [...carried.earlier.filter((each) => !known.has(JSON.stringify(each.fields))), ...earlier()]);
}
