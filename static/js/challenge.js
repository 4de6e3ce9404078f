// A challenge changes seldom and wholly, so its page simply loads again. Its story and talk are pushed.

import { fetchPage, listen, swap } from "./socket.js";

const root = document.getElementById("challenge");
const { socket, page, revision } = root.dataset;
let isLeaving = false;

document.addEventListener("submit", (event) => (isLeaving = !event.defaultPrevented));
root.addEventListener("duel:stale", async () => {
  const fresh = (await fetchPage(page).catch(() => null))?.getElementById("opening");
  if (fresh) swap(document.getElementById("opening"), fresh.innerHTML);
});
listen(socket, {
  onMessage(message) {
    if (message.duel.revision > Number(revision) && !isLeaving) location.replace(page);
    else root.dispatchEvent(new CustomEvent("duel:message", { detail: message }));
  },
});
