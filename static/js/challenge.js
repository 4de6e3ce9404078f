// Keeps a challenge's page current, around whatever its reader is filling in.

import { fetchPage, listen, swap } from "./socket.js";

const root = document.getElementById("challenge");
const { socket, page } = root.dataset;
const TYPED_IN = ["accept", "change-acceptance", "talk"];
let isLeaving = false;

async function catchUp() {
  const fresh = (await fetchPage(page)).getElementById("challenge");
  if (!fresh) return location.replace(page);
  if (Number(fresh.dataset.revision) <= Number(root.dataset.revision)) return;
  root.dataset.revision = fresh.dataset.revision;
  const terms = "[name=terms_version]";
  root.querySelector(terms)?.setAttribute("value", fresh.querySelector(terms)?.value);
  // These parts are never moved, which would cost them the focus.
  const stays = (part) => TYPED_IN.includes(part.id) && fresh.querySelector(`#${part.id}`);
  for (const part of [...root.children]) if (!stays(part)) part.remove();
  let next = root.firstElementChild;
  for (const part of [...fresh.children]) {
    if (next && part.id === next.id) next = next.nextElementSibling;
    else root.insertBefore(part, next);
  }
  root.dispatchEvent(new CustomEvent("live:swapped", { bubbles: true }));
}

document.addEventListener("submit", (event) => (isLeaving = !event.defaultPrevented));
root.addEventListener("duel:stale", async () => {
  const fresh = (await fetchPage(page).catch(() => null))?.getElementById("opening");
  if (fresh) swap(document.getElementById("opening"), fresh.innerHTML);
});
listen(socket, {
  onMessage(message) {
    // After a failed fetch the revision is still behind, so the next message tries again.
    if (message.duel.revision > Number(root.dataset.revision) && !isLeaving) catchUp().catch(console.warn);
    root.dispatchEvent(new CustomEvent("duel:message", { detail: message }));
  },
});
