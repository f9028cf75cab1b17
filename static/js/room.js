// A room in a hidden tab asks for no news, and catches up as soon as it is shown again.

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "poller" && document.hidden) event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  document.getElementById("poller")?.dispatchEvent(new Event("shown"));
});

// The header lies outside the room. htmx cannot reach it from a poller that has since been replaced.
document.addEventListener("htmx:afterSettle", () => {
  const latest = document.getElementById("waiting-now");
  if (!latest) return;
  document.getElementById("waiting")?.replaceChildren(latest.content);
  latest.remove();
});

// The address names the chosen action, so that Back, a reload and signing in again return to it.
document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig, target, xhr } }) => {
  if (xhr.status !== 200) return;
  if (target.id === "room") history.replaceState(history.state, "", location.pathname);
  else if (requestConfig.elt.matches("#panel a")) history.replaceState(history.state, "", requestConfig.path);
});

// htmx sends two events to each element that it takes out, and styles the old room again beside the new.
document.addEventListener("htmx:beforeSwap", ({ detail: { target, xhr } }) => {
  if (xhr.status !== 200 || target.id !== "room") return;
  document.activeElement?.blur();
  for (const part of target.querySelectorAll("#status, #catching-up, #fighters, #log")) part.remove();
});

const title = document.title;

function markTitle() {
  document.title = document.querySelector("#panel .highlight") ? `Your move · ${title}` : title;
}

document.addEventListener("htmx:afterSettle", markTitle);
markTitle();

// Copying a post of your own marks it, so that it stops growing and is not offered again.
document.addEventListener("copied", ({ target }) => {
  const mark = target.closest(".copy-post")?.querySelector("[form=copied]");
  if (!mark) return;
  const body = new URLSearchParams([...new FormData(mark.form), [mark.name, mark.value]]);
  // It must outlive the page, since the next thing that people do is leave for the forum.
  fetch(mark.form.action, { method: "POST", body, keepalive: true, redirect: "manual" }).catch(() => {});
});

// News redraws parts of the room, and must not fold up what is being read.
const unfolded = new Map();
const wide = matchMedia("(width >= 900px)");

document.addEventListener("click", ({ target }) => {
  const fold = target.closest?.("details[id] > summary")?.parentElement;
  if (fold) unfolded.set(fold.id, !fold.open);
});

// Your post folds away when your turn comes round, but not from under the story that you are writing.
document.addEventListener("input", ({ target }) => target.id === "story" && unfolded.set("own-post", true));

document.addEventListener("submit", () => ["own-post", "missed"].forEach((id) => unfolded.delete(id)));

function restoreFolds() {
  for (const fold of document.querySelectorAll("main details[id]")) {
    fold.open = unfolded.get(fold.id) ?? (fold.open || (wide.matches && "openWhenWide" in fold.dataset));
  }
}

for (const swap of ["htmx:afterSwap", "htmx:oobAfterSwap"]) document.addEventListener(swap, restoreFolds);
restoreFolds();

// The cursor goes to the new state or, after a refusal, to the mistake. Last, because it forces a layout.
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id !== "room") return;
  const problem = target.querySelector("#panel :is([role=alert], [aria-invalid=true], .errors)");
  if (problem) {
    if (problem.tabIndex < 0) problem.tabIndex = -1; // which lets a paragraph take the focus
    problem.scrollIntoView({ block: "center" });
    problem.focus({ preventScroll: true });
  } else if (detail.xhr.status === 200) {
    document.getElementById("status").focus({ preventScroll: true });
  }
});
