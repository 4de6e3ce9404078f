// Keeps each element that has `data-live` and an id current. Load it as a module.

import { fetchPage, listen, swap } from "./socket.js";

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
      if (fresh && fresh.innerHTML !== element.innerHTML) swap(element, fresh.innerHTML);
      if (fresh && !fresh.dataset.live) stop();
    });
  };
  // A socket is also closed, or refused, when its link is revoked. The page then says so.
  const stop = listen(element.dataset.live, { onMessage: refresh, onOpen: refresh, onClose: refresh });
}
