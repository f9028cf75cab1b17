// A room in a hidden tab asks for no news, and catches up as soon as it is shown again.

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "poller" && document.hidden) event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  document.getElementById("poller")?.dispatchEvent(new Event("shown"));
});

// A move that comes back refused shows why, and puts the cursor on the mistake.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "room") return;
  const problem = target.querySelector("#panel :is([role=alert], [aria-invalid=true], .errors)");
  if (!problem) return;
  if (problem.tabIndex < 0) problem.tabIndex = -1; // which lets a paragraph take the focus
  problem.scrollIntoView({ block: "center" });
  problem.focus({ preventScroll: true });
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

const title = document.title;

function markTitle() {
  document.title = document.querySelector("#panel .highlight") ? `Your move · ${title}` : title;
}

document.addEventListener("htmx:afterSettle", markTitle);
markTitle();
