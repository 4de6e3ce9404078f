// Keeps each element that has `data-live` and an id current. Load it as a module.

import { fetchPage, listen, swap } from "./socket.js";

// Swaps without moving what the reader is looking at, or opening what they have folded.
function swapInPlace(element, fresh) {
  const folds = [...element.querySelectorAll("details[id]")].map(({ id, open }) => ({ id, open }));
  const scrolls = [...element.querySelectorAll(".bracket")].map((bracket) => bracket.scrollLeft);
  const landmarks = [...element.querySelectorAll("[id]")]
    .filter((each) => each.offsetHeight && !each.closest("details:not([open]) > *"))
    .map((each) => ({ id: each.id, top: each.getBoundingClientRect().top }))
    .sort((one, other) => Math.abs(one.top) - Math.abs(other.top));
  const isScrolled = element.getBoundingClientRect().top < 0;

  swap(element, fresh.innerHTML);

  for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
  element.querySelectorAll(".bracket").forEach((bracket, at) => (bracket.scrollLeft = scrolls[at] ?? 0));
  const landmark = isScrolled && landmarks.find(({ id }) => document.getElementById(id));
  if (landmark) {
    const top = document.getElementById(landmark.id).getBoundingClientRect().top - landmark.top;
    scrollBy({ top, behavior: "instant" });
  }
}

for (const element of document.querySelectorAll("[data-live]")) {
  let pending = Promise.resolve();
  let isQueued = false;

  // Nudges come in bursts; one fetch after the last is enough.
  const refresh = () => {
    if (isQueued) return;
    isQueued = true;
    pending = pending.then(async () => {
      isQueued = false;
      const page = await fetchPage(location.href).catch(() => null);
      const fresh = page?.getElementById(element.id);
      if (fresh && fresh.innerHTML !== element.innerHTML) swapInPlace(element, fresh);
      if (fresh && !fresh.dataset.live) stop();
    });
  };
  // A socket is also closed, or refused, when its link is revoked. The page then says so.
  const stop = listen(element.dataset.live, { onMessage: refresh, onOpen: refresh, onClose: refresh });
}
