// A room in a hidden tab asks for no news, and catches up as soon as it is shown again.

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "poller" && document.hidden) event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  document.getElementById("poller")?.dispatchEvent(new Event("shown"));
});

// A move that comes back with a mistake puts the cursor on it.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "room") target.querySelector("[aria-invalid=true]")?.focus();
});
