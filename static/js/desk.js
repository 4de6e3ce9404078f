// A player's desk: keeps the order form in step with the duel, and saves its draft.

import { swap } from "./socket.js";

const part = (id) => document.getElementById(id);

export const isWriting = () => Boolean(part("order"));

// Takes each message of the duel's socket. The form is left alone unless something else is asked.
export async function followDuel({ duel, seats }) {
  const desk = part("desk");
  const shown = desk?.querySelector("[data-asking]").dataset;
  saveUnsaved();
  if (!desk || duel.revision <= Number(shown.revision)) return;
  const seal = seats?.find((seat) => seat.name === shown.seat)?.commitment;
  if (seats && shown.asking === `${duel.step} ${duel.status} ${duel.is_held} ${seal}`) return;
  const response = await fetch(desk.dataset.address, { headers: { "HX-Request": "true" } });
  if (!response.ok || response.redirected) return;
  const html = await response.text();
  if (html.includes(`data-asking="${shown.asking}"`)) return;
  const typed = document.querySelector("#order [name=prose]");
  const unsaved = typed && typed.value !== typed.defaultValue ? typed.value : null;
  desk.innerHTML = "";
  swap(desk, html);
  const prose = document.querySelector("#order [name=prose]");
  if (prose && unsaved) prose.value = unsaved;
}

// Sent while offline, the form would give way to the browser's error page, and the prose with it.
document.addEventListener("submit", (event) => {
  if (navigator.onLine || event.target.id !== "order") return;
  event.preventDefault();
  warn("unsent");
});

// An autosave that ends at the sign-in page must not be swapped into the form.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { responseURL, status } = detail.xhr;
  if (detail.target.id !== "appraisal" || (status < 300 && responseURL.endsWith("/order/"))) return;
  detail.shouldSwap = false;
  warn("unsaved");
});
document.addEventListener("htmx:sendError", ({ target }) => {
  if (target.id === "appraisal") warn("unsaved");
});
// Once the order is appraised afresh, what was said of the last attempt no longer holds.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "appraisal") return;
  for (const said of document.querySelectorAll("#refusal, #order .errorlist")) said.remove();
  for (const field of document.querySelectorAll("#order [aria-invalid]")) field.ariaInvalid = null;
});

function warn(about) {
  const textContent = part("appraisal").dataset[about];
  const line = (className) => Object.assign(document.createElement("span"), { className, textContent });
  part("running").replaceChildren(line("bad"));
  part("appraisal").replaceChildren(line("visually-hidden unsaved"));
}

function saveUnsaved() {
  if (document.querySelector("#appraisal .unsaved")) part("appraisal").dispatchEvent(new Event("reconnected"));
}
addEventListener("online", saveUnsaved);
