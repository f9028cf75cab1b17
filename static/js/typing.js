// Keeps what was typed: while rows are added, when a form is redrawn, and after Back or a sign-in.

const { reader } = document.body.dataset;
const toast = document.getElementById("toast");

// A form's values

const isTick = ({ type }) => type === "checkbox" || type === "radio";
const isTyped = ({ type, readOnly }) => type !== "hidden" && !readOnly;

function controlsOf(form) {
  const kept = form.querySelectorAll(":is(input, select, textarea)[name]:not([type=password], [type=file])");
  const byName = new Map();
  for (const control of kept) byName.set(control.name, [...(byName.get(control.name) ?? []), control]);
  return byName;
}

function valuesOf(form) {
  const data = new FormData(form);
  return Object.fromEntries([...controlsOf(form).keys()].map((name) => [name, data.getAll(name)]));
}

// An option that is no longer on offer leaves the form's own choice standing.
function fill(form, values, wanted = isTyped) {
  for (const [name, controls] of controlsOf(form)) {
    const given = values[name];
    if (!given || !wanted(controls[0])) continue;
    if (controls[0].type === "radio" && !controls.some(({ value }) => given.includes(value))) continue;
    controls.forEach((control, place) => {
      if (isTick(control)) control.checked = given.includes(control.value);
      else if (control.multiple) for (const each of control.options) each.selected = given.includes(each.value);
      else if (!control.options || [...control.options].some(({ value }) => value === given[place])) {
        control.value = given[place] ?? "";
      }
    });
  }
}

// Live previews listen for this.
const changed = (form) => form.dispatchEvent(new Event("input", { bubbles: true }));

// Rows. The server draws them, one press at a time and in order.

const PARTS = "[data-list], [data-group]";
const OUT_OF_DATE = "This page is out of date. Reload it: what you typed will be kept.";
const presses = [];

const nameOf = (part) => part.dataset.list ?? part.dataset.group;
const partIn = (root, name) => [...root.querySelectorAll(PARTS)].find((part) => nameOf(part) === name);

// What a name becomes once a row has been removed or a group cleared. What was inside it has none.
function after(removed, name) {
  if (!removed) return name;
  if (`${name}-`.startsWith(`${removed}-`)) return null;
  const [, list, gone] = removed.match(/^(.*-)(\d+)$/) ?? [];
  if (!list || !name.startsWith(list)) return name;
  return list + name.slice(list.length).replace(/^\d+/, (row) => (Number(row) > gone ? row - 1 : row));
}

async function redrawn(form, values) {
  const pairs = Object.entries(values).flatMap(([name, all]) => all.map((value) => [name, value]));
  const request = { method: "POST", body: new URLSearchParams(pairs), signal: AbortSignal.timeout?.(20_000) };
  const reply = await fetch(form.getAttribute("action") ?? "", request);
  if (reply.redirected) location.assign(reply.url);
  if (reply.status >= 500) throw new Error(reply.statusText);
  const text = await reply.text();
  if (!reply.ok) toast.textContent = reply.headers.get("Content-Type")?.startsWith("text/plain") ? text : OUT_OF_DATE;
  return new DOMParser().parseFromString(text, "text/html");
}

async function carryOut({ form, action, value, part }) {
  const fresh = partIn(await redrawn(form, { ...valuesOf(form), [action]: [value] }), part);
  if (!fresh) return;
  // A poll may have redrawn the form meanwhile, and more may have been typed.
  const current = currentForm(form);
  if (!current) return;
  const removed = action === "remove-row" ? value : null;
  const typed = Object.entries(valuesOf(current)).map(([name, all]) => [after(removed, name), all]);
  const { name, type, selectionStart, selectionEnd } = document.activeElement;
  partIn(current, part)?.replaceWith(fresh);
  fill(current, Object.fromEntries(typed));
  const typingIn = type !== "submit" && controlsOf(current).get(after(removed, name ?? ""))?.[0];
  if (typingIn) {
    typingIn.focus({ preventScroll: true });
    if (selectionStart !== null) typingIn.setSelectionRange?.(selectionStart, selectionEnd);
  } else {
    (fresh.matches("[autofocus]") ? fresh : fresh.querySelector("[autofocus]"))?.focus();
  }
  for (const press of presses.slice(1)) {
    Object.assign(press, { value: press.value && after(removed, press.value), part: after(removed, press.part ?? "") });
  }
  keep(current, { whole: true });
  changed(current);
}

const currentForm = (form) => (form.isConnected ? form : postingForms().find((each) => keyOf(each) === keyOf(form)));

let rowsDrawn = Promise.resolve();

function inTurn(press, work) {
  presses.push(press);
  rowsDrawn = rowsDrawn
    .then(work)
    .catch(() => document.dispatchEvent(new Event("offline-form")))
    .finally(() => presses.shift());
}

document.addEventListener("click", (event) => {
  const button = event.target.closest?.("button:is([name=add-row], [name=remove-row])");
  if (!button) return;
  event.preventDefault();
  const { form, name: action, value } = button;
  const press = { form, action, value, part: nameOf(button.closest(PARTS)) };
  inTurn(press, () => press.value && currentForm(form) && carryOut({ ...press, form: currentForm(form) }));
});

// A form is sent once its rows have arrived. On the window, so that nothing else sees the first try.
addEventListener(
  "submit",
  (event) => {
    if (!presses.length) return;
    event.preventDefault();
    event.stopPropagation();
    const { target: form, submitter } = event;
    rowsDrawn.then(() => form.isConnected && form.requestSubmit(submitter));
  },
  { capture: true },
);

// Drafts. They belong to one tab and one account, and never hold a password.

const STORE = "pbp-drafts";

const postingForms = () => [...document.querySelectorAll("form[method=post]")];
const isHere = (draft) => draft.page === location.pathname;
const csrfCookie = () => document.cookie.match(/csrftoken=(\w+)/)?.[1];

function keyOf(form) {
  const first = form.getAttribute("id") ?? form.querySelector("[name]:not([type=hidden])")?.name;
  return [location.pathname, form.getAttribute("action") ?? location.search, first].join(" ");
}

function drafts() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

function store(entries) {
  try {
    sessionStorage.setItem(STORE, JSON.stringify(Object.fromEntries(entries.slice(-20))));
  } catch {
    // Without storage, the browser's own memory of a form is all there is.
  }
}

const forget = (unwanted) => store(Object.entries(drafts()).filter(([, draft]) => !unwanted(draft)));

function keep(form, { name, ...more }) {
  if (!reader || form.getAttribute("method") !== "post") return;
  const { [keyOf(form)]: before, ...others } = drafts();
  const touched = [...new Set([...(before?.touched ?? []), name])];
  const draft = { reader, page: location.pathname, values: valuesOf(form), touched, whole: before?.whole, ...more };
  store([...Object.entries(others), [keyOf(form), draft]]);
}

// Words and numbers, such as Movement, follow a fighter from one action's form to the next.
const carried = new Map();
const carriedAs = (box) => [box.form.dataset.carry, box.name, box.labels[0]?.textContent].join();
const CARRIED = "form[data-carry] :is(input[type=text], textarea)";

document.addEventListener("input", ({ target }) => {
  if (!target.form || !target.name) return;
  keep(target.form, { name: target.name });
  if (target.matches(CARRIED)) carried.set(carriedAs(target), target.value);
});

document.addEventListener("submit", ({ target: form, defaultPrevented: byHtmx }) => {
  if (form.matches("[data-sign-out]")) forget(() => true);
  else keep(form, { whole: true, sent: true, cookie: byHtmx ? null : csrfCookie() });
});

const seen = new WeakSet(postingForms());

async function restore(form, resending = false) {
  const draft = drafts()[keyOf(form)];
  if (draft?.reader !== reader || !draft) return;
  const { values, touched, whole } = draft;
  const shape = (all) => Object.keys(all).join();
  if (whole && form.querySelector(PARTS) && shape(values) !== shape(valuesOf(form))) {
    const { csrfmiddlewaretoken, based_on = [] } = valuesOf(form);
    const page = await redrawn(form, { ...values, csrfmiddlewaretoken, based_on, redraw: [1] });
    for (const part of form.querySelectorAll(PARTS)) {
      const fresh = part.isConnected && partIn(page, nameOf(part));
      if (fresh) part.replaceWith(fresh);
    }
  }
  // A form whose reply was lost goes again exactly as it was, so that the site knows it for the same one.
  const asSent = resending && draft.sent && draft.cookie === csrfCookie();
  fill(form, values, (control) =>
    isTyped(control) ? whole || touched.includes(control.name) : asSent || control.name.endsWith("opened-with"),
  );
  keep(form, {});
  changed(form);
}

function restoreInTurn(form, resending) {
  inTurn({}, () => restore(form, resending));
}

document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig, xhr } }) => {
  if (requestConfig.elt.matches("form[method=post]") && xhr.status < 300) {
    forget(isHere);
    carried.clear();
  }
});

document.addEventListener("htmx:afterSettle", () => {
  for (const form of postingForms().filter((each) => !seen.has(each))) {
    seen.add(form);
    restoreInTurn(form);
    inTurn({}, () => {
      const boxes = [...form.querySelectorAll(CARRIED)].filter((box) => carried.has(carriedAs(box)));
      for (const box of boxes) {
        box.value = carried.get(carriedAs(box));
        keep(form, { name: box.name });
      }
      if (boxes.length) changed(form);
    });
  }
});

const arrival = performance.getEntriesByType("navigation")[0]?.type;
const signingIn = !reader && document.querySelector("[type=password]");

if (signingIn || document.querySelector(".mishap")) {
  const hold = (draft) => ({ ...draft, held: draft.held || draft.sent || Boolean(signingIn) });
  store(Object.entries(drafts()).map(([key, draft]) => [key, hold(draft)]));
} else {
  // Following a link to a form starts it afresh, and one that was answered is done with.
  const returning = arrival === "back_forward" || arrival === "reload";
  forget((draft) => !draft.held && (isHere(draft) ? !returning : draft.sent));
  // After the browser has put back what it remembers, which does not include added rows.
  const restoreAll = () => postingForms().forEach((form) => restoreInTurn(form, arrival === "back_forward"));
  addEventListener("pageshow", restoreAll, { once: true });
}
