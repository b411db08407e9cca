// Presets, and plans built from the menus that the server describes. All text goes in as text, never as HTML.
const form = document.querySelector("form");
const presets = JSON.parse(document.getElementById("presets").textContent);

async function post(path, extra = {}) {
  const body = new URLSearchParams([...new FormData(form), ...Object.entries(extra)]);
  const response = await fetch(`${path}?lang=${document.documentElement.lang}`, { method: "POST", body });
  return response.json();
}

// Draws a hole of a type into `parent`, and returns a function that reads what fills it.
function drawHole(parent, types, name) {
  const type = types[name];
  if ("max" in type) {
    const input = Object.assign(document.createElement("input"), { type: "number", ...type, value: 10 });
    parent.append(input);
    return () => (input.value === "" ? null : Number(input.value));
  }
  const choices = type.templates ?? type.values;
  const select = document.createElement("select");
  select.append(new Option("…", ""), ...choices.map((choice, index) => new Option(choice.label, index)));
  parent.append(select);
  if (type.values) return () => choices[select.value]?.value ?? null;

  const frame = Object.assign(document.createElement("span"), { className: "template", hidden: true });
  parent.append(frame);
  let holes = [];
  select.onchange = () => {
    const template = choices[select.value];
    [select.hidden, frame.hidden, holes] = [Boolean(template), !template, []];
    frame.replaceChildren();
    for (const part of template?.parts ?? []) {
      if (typeof part === "string") frame.append(part);
      else holes[part] = drawHole(frame, types, template.holes[part]);
    }
    const undo = Object.assign(document.createElement("button"), { type: "button", textContent: "×" });
    undo.onclick = () => {
      select.value = "";
      select.dispatchEvent(new Event("change", { bubbles: true }));
    };
    frame.append(undo);
  };
  return () => (select.value ? { template: choices[select.value].id, holes: holes.map((read) => read()) } : null);
}

for (const panel of document.querySelectorAll("fieldset")) {
  const side = panel.dataset.side;
  const field = (name) => form.elements[`${side}-${name}`];
  const [holes, sentence, add] = [".holes", "output", ".add"].map((selector) => panel.querySelector(selector));
  let read, plan, latest = 0; // only the answer to the latest request counts

  async function reset() {
    const request = ++latest;
    [add.disabled, sentence.value] = [true, ""];
    holes.replaceChildren();
    const menu = await post(`menu/${side}`);
    if (request === latest) read = drawHole(holes, menu.types, menu.root);
  }

  holes.onchange = async () => {
    const request = ++latest;
    add.disabled = true;
    const filled = await post(`fill/${side}`, { tree: JSON.stringify(read()) });
    if (request === latest) [plan, add.disabled, sentence.value] = [filled.text, !filled.text, filled.sentence];
  };
  add.onclick = () => {
    field("plans").value = [field("plans").value.trim(), plan].filter(Boolean).join("\n====\n");
    field("plans").scrollTop = field("plans").scrollHeight;
    reset();
  };
  panel.querySelector(".preset").onchange = (event) => {
    for (const [name, text] of Object.entries(presets[event.target.value] ?? {})) field(name).value = text;
    reset();
  };
  field("skills").onchange = field("patterns").onchange = reset;
  reset();
}
