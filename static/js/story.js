// A player's story goes above the numbers in what they copy. It stays in this browser, and is never sent.

const keyOf = (box) => `story ${box.dataset.story}`;
const keptFor = (box) => JSON.parse(localStorage.getItem(keyOf(box))) ?? { draft: "", copied: {} };
const keep = (box, kept) => localStorage.setItem(keyOf(box), JSON.stringify(kept));

function addToPost(box) {
  for (const post of box.closest(".copy-post").querySelectorAll("textarea[readonly]")) {
    const gap = post.id.endsWith("-html") ? "<br><br>" : "\n\n";
    post.value = (box.value.trim() && box.value.trimEnd() + gap) + post.defaultValue;
  }
}

// A story that was copied stays with its post. One that was not follows its writer to the next.
function restore() {
  const box = document.getElementById("story");
  if (!box) return;
  const { draft, copied } = keptFor(box);
  const text = copied[box.dataset.forPost] ?? draft;
  if (box.value !== text) box.value = text;
  addToPost(box);
}

document.addEventListener("input", ({ target: box }) => {
  if (!box.dataset.story) return;
  addToPost(box);
  const kept = keptFor(box);
  if (box.dataset.forPost in kept.copied) kept.copied[box.dataset.forPost] = box.value;
  else kept.draft = box.value;
  keep(box, kept);
});

document.addEventListener("click", ({ target }) => {
  const box = target.closest("[data-copy]")?.closest(".copy-post")?.querySelector("[data-story]");
  if (!box?.value) return;
  const { draft, copied } = keptFor(box);
  keep(box, { draft: draft === box.value ? "" : draft, copied: { ...copied, [box.dataset.forPost]: box.value } });
});

for (const change of ["htmx:afterSwap", "htmx:oobAfterSwap", "htmx:afterSettle"]) document.addEventListener(change, restore);
addEventListener("storage", restore);
restore();
