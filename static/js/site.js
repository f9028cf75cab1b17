// What every page shares. Each part improves something that also works without it.

const announcer = document.getElementById("announcer");
const toast = document.getElementById("toast");

function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  announcer.replaceChildren(line);
}

document.addEventListener("announce", (event) => announce(event.detail));

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

on("click", "#toast", () => toast.replaceChildren());

// Copying

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers offer the clipboard API only over HTTPS.
    const holder = document.createElement("textarea");
    Object.assign(holder, { value: text, readOnly: true, className: "offscreen" });
    document.body.append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    return copied;
  }
}

on("click", "[data-copy]", async (button) => {
  const source = document.getElementById(button.dataset.copy);
  if (await copy(source.value ?? source.textContent)) {
    button.focus();
    button.classList.add("copied");
    announce("Copied");
    button.dispatchEvent(new Event("copied", { bubbles: true }));
    setTimeout(() => button.classList.remove("copied"), 2500);
  } else {
    source.closest("details")?.setAttribute("open", "");
    source.select?.();
    toast.textContent = "Your browser would not copy. The text is selected: copy it from there.";
  }
});

// Filling in a field

function enter(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-fill]", (button) => enter(document.getElementById(button.dataset.fill), button.value));

// A tap beyond where a fighter can walk takes them as far as they can go.
on("click", "[data-walk]", (picture, { clientX }) => {
  const { walk, from, to } = picture.dataset;
  const way = picture.querySelector(".way").getBoundingClientRect();
  const share = Math.min(Math.max((clientX - way.left) / way.width, 0), 1);
  enter(picture.closest("form").elements[walk], Math.round(Number(from) + share * (to - from)));
});

// Times

const thisYear = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
const anyYear = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function localiseTimes() {
  for (const time of document.querySelectorAll("time[datetime]:not([title])")) {
    const moment = new Date(time.dateTime);
    time.title = time.textContent;
    time.textContent = (moment.getFullYear() === new Date().getFullYear() ? thisYear : anyYear).format(moment);
  }
}

// Forms

// A stopped page load fires no event, so a form is also freed after a while.
const BUSY_MS = 8000;

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (event.target.matches(".busy, .htmx-request") || (question && !confirm(question))) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

on("submit", "form[method=post]", (form, event) => {
  if (event.defaultPrevented) return;
  form.classList.add("busy");
  setTimeout(() => form.classList.remove("busy"), BUSY_MS);
});

addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form.busy")) form.classList.remove("busy");
});

// A quick reply can put another live button under the second tap of a double tap, even on the next page.
const DOUBLE_TAP_MS = 500;
let tapTimer;

function ignoreTapsFor(time) {
  document.body.classList.add("just-sent");
  clearTimeout(tapTimer);
  tapTimer = setTimeout(() => document.body.classList.remove("just-sent"), time);
}

on("submit", "form[method=post]", () => {
  ignoreTapsFor(DOUBLE_TAP_MS);
  sessionStorage.setItem("pbp-sent-at", Date.now());
});

// The next row's Remove button moves up into the same place.
on("click", ".remove-row", () => ignoreTapsFor(DOUBLE_TAP_MS));

// A browser cannot point at an invalid field that is folded away.
document.addEventListener("invalid", (event) => unfold(event.target), { capture: true });

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
}

function showFirstProblem() {
  const field = document.querySelector("[aria-invalid=true]");
  if (!field) return;
  unfold(field);
  field.focus();
}

// htmx

const REFUSED_FORMS = [400, 409, 422];

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const wholePage = /^\s*<!doctype/i.test(detail.serverResponse);
  if (REFUSED_FORMS.includes(detail.xhr.status) && !isPlainText(detail.xhr)) {
    // An error page is no form, unless the request picks its part out of a whole page.
    const swap = !wholePage || Boolean(detail.requestConfig.elt.closest("[hx-select]"));
    Object.assign(detail, { shouldSwap: swap, isError: !swap });
  }
});

function isPlainText(xhr) {
  return xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
}

const OFFLINE = "The site is not answering. What you typed is still here: check your connection and try again.";
const PROXY_ERRORS = [502, 503, 504];
let passing = OFFLINE; // a message that is out of date once the site answers anything

document.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig } }) => {
  if (PROXY_ERRORS.includes(xhr.status)) toast.textContent = OFFLINE;
  else if (isPlainText(xhr)) toast.textContent = xhr.responseText;
  else toast.textContent = `The site could not do that (error ${xhr.status}). Reload the page and try again.`;
  if (requestConfig.elt.hidden) passing = toast.textContent;
});

for (const failure of ["htmx:sendError", "htmx:timeout", "offline-form"]) {
  document.addEventListener(failure, () => (toast.textContent = OFFLINE));
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A background check must not wipe the message about something that the reader did.
  const recovered = [OFFLINE, passing].includes(toast.textContent) || detail.requestConfig?.verb === "post";
  if (detail.successful && recovered) toast.replaceChildren();
});

function takeNews() {
  return [...document.querySelectorAll("[data-announce]")].map((element) => {
    const text = element.dataset.announce || element.textContent;
    delete element.dataset.announce;
    return text;
  });
}

document.addEventListener("htmx:afterSettle", () => {
  localiseTimes();
  const news = takeNews();
  if (news.length) announce(news.join(" "));
});

localiseTimes();
takeNews();
showFirstProblem();

// Last, because a browser that blocks storage throws here.
const sinceSent = Date.now() - sessionStorage.getItem("pbp-sent-at");
if (sinceSent >= 0 && sinceSent < DOUBLE_TAP_MS) ignoreTapsFor(DOUBLE_TAP_MS - sinceSent);
