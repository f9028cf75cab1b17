// Formula boxes: a reading as they are typed, and the names that they can take.

const PAUSE_MS = 300;
const MOST_OFFERED = 6;
const waiting = new WeakMap();

const partOf = (element, selector) => element.closest(".formula").querySelector(selector);

async function showReading(box) {
  const { form, name, value } = box;
  const body = new URLSearchParams(new FormData(form));
  body.set("preview", name);
  const reply = await fetch(form.getAttribute("action") ?? "", { method: "POST", body }).catch(() => null);
  const text = reply?.ok && !reply.redirected ? await reply.text() : "";
  if (box.value !== value || /^\s*<!doctype/i.test(text)) return;
  partOf(box, ".reading").innerHTML = text;
  partOf(box, ".errors")?.replaceChildren();
  box.removeAttribute("aria-invalid");
}

function asButton(code) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: code.textContent });
}

// What has been typed of a name, which may have spaces in it. In a sentence, names stand in braces.
function begun(box) {
  const before = box.value.slice(0, box.selectionStart);
  if (box.dataset.formula === "words" && !/\{[^}]*$/.test(before)) return "";
  return before.match(/(?<![\p{L}\d])(?:(?:and|or|not) +)*(\p{L}[\p{L}\d. ]*)$/iu)?.[1].split(/ (?:and|or|not) /i).pop() ?? "";
}

function offer(box) {
  const start = begun(box).toLowerCase();
  const fits = (name) => name !== start && (name.startsWith(start) || name.includes(`.${start}`));
  const names = start ? [...document.querySelectorAll("#names code")] : [];
  const found = names.filter((code) => fits(code.textContent.toLowerCase()));
  partOf(box, ".offered").replaceChildren(...found.slice(0, MOST_OFFERED).map(asButton));
  partOf(box, "[data-names]").ariaExpanded = "false";
}

document.addEventListener("input", ({ target: box }) => {
  if (!box.matches("[data-formula]")) return;
  offer(box);
  clearTimeout(waiting.get(box));
  waiting.set(box, setTimeout(showReading, PAUSE_MS, box));
});

function toggleAll(button) {
  const opening = button.ariaExpanded !== "true";
  const all = document.getElementById("names")?.cloneNode(true);
  all?.removeAttribute("id");
  for (const code of all?.querySelectorAll("code") ?? []) code.replaceWith(asButton(code));
  partOf(button, ".offered").replaceChildren(...(opening && all ? [all] : []));
  button.ariaExpanded = String(opening);
}

function insert(button) {
  const box = partOf(button, "[data-formula]");
  const completing = !button.closest(".names");
  const from = box.selectionStart - (completing ? begun(box).length : 0);
  const bare = box.dataset.formula === "words" && !/\{[^}]*$/.test(box.value.slice(0, from));
  box.setRangeText(bare ? `{${button.textContent}}` : button.textContent, from, box.selectionEnd, "end");
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-names]")) toggleAll(target);
  else if (target.matches(".offered button")) insert(target);
});
