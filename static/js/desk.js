// A player's desk: keeps it in step with the duel and with their other devices.

import { showAnswered } from "./desk/answering.js";
import { Autosave, sendLeftovers } from "./desk/saving.js";
import { cookie } from "./editor/device.js";

const SECOND_TAP = 8000; // milliseconds in which the form is not sent again

const desk = document.getElementById("desk");
const shown = () => desk.querySelector(".desk").dataset;
const csrfCookie = cookie("csrftoken");
let autosave;
let isSealing = false;
let awaitsResult = false;
let sentAt = -Infinity;
let queue = Promise.resolve();

// The last to seal may have the next form before the result is pushed. They are waiting, not writing.
export const isWriting = () => Boolean(autosave) && !isSealing && !(awaitsResult && !autosave.edits);

// Takes each message of the duel's socket. The desk is fetched only if it may have changed.
export function followDuel({ duel, seats, steps }) {
  if (!desk) return;
  if (steps) awaitsResult = false;
  showAnswered(shown().seat);
  const seal = seats?.find((seat) => seat.name === shown().seat)?.commitment;
  // Asked only in its turn: the answer to this page's own seal may be on its way.
  const isAsShown = () => duel.revision <= Number(shown().revision) || shown().asking === `${duel.step} ${duel.status} ${duel.is_held} ${seal}`;
  return inTurn(() => (isAsShown() ? autosave?.hasFailed && save() : catchUp()));
}

const isSending = () => performance.now() < sentAt + SECOND_TAP;

// One request at a time, so that saves arrive in order. None while the form itself is on its way.
function inTurn(work) {
  queue = queue.then(() => isSending() || work()).catch(console.warn);
  return queue;
}

async function save() {
  const outcome = await autosave?.save();
  if (outcome === "stale" || outcome === "conflict") await refresh({ isForced: true });
}

async function catchUp() {
  const outcome = await autosave?.save();
  if (outcome === "unsaved") return;
  const hadLeftovers = await sendLeftovers(shown().deviceKey, autosave?.key);
  await refresh({ isForced: hadLeftovers || outcome === "stale" || outcome === "conflict" });
}

async function refresh({ isForced = false, toChange = false } = {}) {
  const version = autosave?.form.elements.draft_seen.value ?? shown().version;
  const query = toChange ? { change: "" } : isForced ? {} : { asking: shown().asking, draft_seen: version };
  const response = await fetch(`${desk.dataset.address}?${new URLSearchParams(query)}`, { headers: { "HX-Request": "true" }, redirect: "manual" });
  await showDesk(response);
}

// Shows the desk that the server sent, if it sent one.
async function showDesk(response) {
  if (response.status !== 200 || isSending()) return;
  const fresh = document.createRange().createContextualFragment(await response.text());
  const isSameForm = autosave && fresh.getElementById("order") && fresh.querySelector(".desk").dataset.asking === shown().asking;
  if (isSameForm) update(fresh);
  else await replace(fresh);
}

// Brings in what another device saved. Whatever is being edited here is left alone.
function update(fresh) {
  const { form, box } = autosave;
  const take = (selector) => desk.querySelector(selector)?.replaceWith(fresh.querySelector(selector));
  const theirs = fresh.getElementById("order").elements;
  const [prose, version] = [theirs.prose?.value, theirs.draft_seen.value];
  take("#kept");
  if (autosave.isDirty) return;
  form.elements.draft_seen.value = version;
  if (box && box.value !== prose) {
    box.value = prose;
    box.closest("prose-editor").refresh();
  }
  if (!document.activeElement.closest(".specform")) [".specform", "#appraisal", "#gist"].forEach(take);
  desk.dispatchEvent(new CustomEvent("live:swapped", { bubbles: true }));
}

async function replace(fresh) {
  const old = autosave;
  const hadFocus = old?.box === document.activeElement;
  old?.stop();
  desk.replaceChildren(fresh);
  desk.dispatchEvent(new CustomEvent("live:swapped", { bubbles: true }));
  start();
  // What was typed while the desk was being fetched.
  if (old?.isDirty) await catchUp();
  if (hadFocus && autosave?.box?.value && autosave.box.value === old.box.value) {
    autosave.box.focus();
    autosave.box.setSelectionRange(old.box.selectionStart, old.box.selectionEnd);
  }
}

function start() {
  const form = document.getElementById("order");
  autosave = form && new Autosave(form, shown().deviceKey, () => inTurn(save));
  showAnswered(shown().seat);
}

async function seal(button) {
  const sealing = autosave;
  isSealing = true;
  button.ariaBusy = "true";
  await inTurn(async () => {
    const response = await sealing.seal();
    sealing.isRefused = !response;
    if (response) await showDesk(response);
  });
  isSealing = false;
  awaitsResult = !sealing.isRefused;
  button.ariaBusy = null;
  // Sent the ordinary way, it is answered by a page that says what is wrong.
  if (sealing.isRefused && button.isConnected) return button.click();
  if (!desk.offsetParent) return;
  desk.focus({ preventScroll: true });
  desk.querySelector("h2")?.scrollIntoView({ block: "center" });
}

function onSubmit(event) {
  if (event.target !== autosave?.form) return;
  // Sent while offline, the form would give way to the browser's error page.
  if (!navigator.onLine) autosave.say("unsent");
  if (!navigator.onLine || isSending() || isSealing) return event.preventDefault();
  // With the socket open the result will be pushed, so the page need not be loaded again.
  if (event.submitter?.value === "seal" && !autosave.isRefused && desk.closest('[data-connection="open"]')) {
    event.preventDefault();
    return seal(event.submitter);
  }
  sentAt = performance.now();
  autosave.schedule(SECOND_TAP + 1); // in case the page is still here then
  // A login in another tab changes the token.
  const token = autosave.form.elements.csrfmiddlewaretoken;
  if (csrfCookie !== cookie("csrftoken")) token.value = cookie("csrftoken");
}

if (desk) {
  start();
  inTurn(async () => (await sendLeftovers(shown().deviceKey, autosave?.key)) && refresh({ isForced: true }));
  desk.addEventListener("submit", onSubmit);
  desk.addEventListener("click", (event) => {
    if (event.target.closest("#answering summary")) showAnswered(shown().seat);
    if (!event.target.closest("#change")) return;
    event.preventDefault();
    inTurn(() => refresh({ toChange: true }));
  });
  addEventListener("pageshow", () => (sentAt = -Infinity));
  for (const type of ["online", "focus"]) addEventListener(type, () => inTurn(catchUp));
  document.addEventListener("visibilitychange", () => inTurn(document.hidden ? save : catchUp));
}
