// What the table and the simulator keep in the browser, and the file to which it can be saved.
const FORMAT = "gameengines-browser", VERSION = 1, MAX_FILE_BYTES = 20_000_000;
const unsaved = new Map(); // what did not fit, or all of it where storage is blocked

const t = (english, japanese) => (document.documentElement.lang === "ja" ? japanese : english);
const isText = (value) => typeof value === "string";
const isTable = (value) => value?.constructor === Object;

// The lists that the file holds: what makes an entry sound, what tells entries apart, and their dates.
const LISTS = {
  "table.recent": {
    isSound: (entry) => isText(entry?.hash) && /^#[\w-]+\/[\w-]+$/.test(entry.hash),
    identity: (entry) => entry.hash,
    date: (entry) => entry.date,
  },
  "table.sheets": { isSound: (entry) => isText(entry?.text), identity: (entry) => entry.text, date: (entry) => entry.date },
  "simulator-earlier": {
    isSound: (entry) => isTable(entry?.fields) && Object.values(entry.fields).every(isText) && entry.plans?.every?.(isText),
    identity: (entry) => JSON.stringify(entry.fields),
    date: (entry) => entry.time,
  },
};

export function recall(key, fallback = null) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Whether the value was stored. If it was not, it lasts until the page is left. */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
  return !unsaved.has(key);
}

/** Download all one's characters and seats. */
export function saveToFile() {
  const lists = Object.fromEntries(Object.keys(LISTS).map((key) => [key, recall(key, [])]));
  const text = JSON.stringify({ format: FORMAT, version: VERSION, name: recall("table.name", ""), lists });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const download = `gameengines-${new Date().toLocaleDateString("sv")}.json`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Add what a saved file holds to what the browser has, and say whether it could all be stored. */
export async function openFile(file) {
  const saved = file.size <= MAX_FILE_BYTES && (await file.text().then(JSON.parse).catch(() => null));
  if (saved?.format === FORMAT && saved.version > VERSION) {
    throw new Error(t("That file is from a newer release.", "新しいバージョンで保存されたファイルです。"));
  }
  const isWhole = ([key, { isSound }]) => Array.isArray(saved.lists?.[key]) && saved.lists[key].every(isSound);
  if (saved?.format !== FORMAT || !isText(saved.name) || !Object.entries(LISTS).every(isWhole)) {
    throw new Error(t("That is not a file of saved characters and seats.", "キャラと席を保存したファイルではありません。"));
  }
  if (saved.name && !recall("table.name")) remember("table.name", saved.name);
  const stored = Object.entries(LISTS).map(([key, { identity, date }]) => {
    const merged = new Map([...saved.lists[key], ...recall(key, [])].map((entry) => [identity(entry), entry]));
    return remember(key, [...merged.values()].sort((a, b) => date(b) - date(a)));
  });
  return stored.every(Boolean);
}
