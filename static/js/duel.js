// Keeps a duel's page current. A push is applied if it is the next one; any gap means a refetch.

import { followDuel, isWriting } from "./desk.js";
import { flagNews, isShown, land, show } from "./panes.js";
import { noteReading } from "./reading.js";
import { fetchPage, listen, swap } from "./socket.js";
import { localise } from "./times.js";

const part = (id) => document.getElementById(id);
const root = part("duel");
const OWN_TYPES = ["hello", "table", "steps"];
let revision = Number(root.dataset.revision);
let queue = Promise.resolve();
let isLeaving = false;

const stepsShown = () => [...part("steps").querySelectorAll(".step")];
const isOnLastPage = () => !root.querySelector(".onward");

async function receive({ type, duel, steps, html }) {
  if (duel.revision <= revision || isLeaving) return;
  // A ruling may alter earlier steps. The first and last steps alter what a duelist may narrate.
  const changesMore = steps?.some((step) => step.kind === "ruling" || (part("desk") && (step.number === 1 || step.outcome)));
  if (type === "hello" || duel.revision !== revision + 1 || changesMore) return catchUp();
  if (duel.status === "called_off") return catchUp();
  revision = duel.revision;
  swap(part("table"), html.table);
  if (!steps) return;
  swap(part("gauges"), html.gauges);
  swap(part("board"), html.board);
  if (!isOnLastPage()) return;
  greetNewSteps(() => {
    part("steps").insertAdjacentHTML("beforeend", html.steps);
    for (const step of steps) step.revealed.forEach(disclose);
  });
}

// Shows a secret that has come out in the step where it was made, as the server does.
function disclose({ step, event }) {
  const made = part(`step-${step}`);
  if (!made || made === stepsShown().at(-1)) return;
  for (const line of made.querySelectorAll(".confided li")) {
    if (line.textContent.includes(event.text)) line.remove();
  }
  made.querySelector(".secret:not(:has(li))")?.remove();
  const deeds = [...made.querySelectorAll(".post")].findLast((post) => post.dataset.seat === event.seat)?.querySelector(".deeds");
  if (event.part !== "action" || !deeds || deeds.textContent.includes(event.text)) return;
  const line = part("disclosed").content.firstElementChild.cloneNode(true);
  line.append(event.text);
  deeds.append(line);
}

async function catchUp() {
  const from = stepsShown()[0].dataset.step;
  const page = await fetchPage(`${root.dataset.page}?from=${from}${isOnLastPage() ? "&on" : ""}`);
  const fresh = page.getElementById("duel");
  if (!fresh || !page.getElementById("desk") !== !part("desk")) return location.assign(root.dataset.page);
  for (const id of ["table", "gauges", "board", "rematch"]) swap(part(id), page.getElementById(id).innerHTML);
  const [tools, freshTools] = [root, fresh].map((duel) => duel.querySelector(".duel-tools .menu-items"));
  if (tools.children.length !== freshTools.children.length) swap(tools, freshTools.innerHTML);
  revision = Number(fresh.dataset.revision);
  greetNewSteps(() => {
    const opened = [...part("steps").querySelectorAll("details[id][open]")].map((fold) => fold.id);
    const unread = part("unread");
    page.getElementById("unread")?.remove();
    const before = unread?.nextElementSibling?.id;
    swap(part("steps"), page.getElementById("steps").innerHTML);
    for (const id of opened) part(id)?.setAttribute("open", "");
    if (unread && !unread.isConnected) part(before)?.before(unread);
    root.querySelector("#story .narrate")?.replaceWith(...page.querySelectorAll("#story .narrate"));
    if (isOnLastPage()) part("steps").after(...page.querySelectorAll(".onward"));
  });
}

// Runs a change of the story. If it adds steps, they are announced, and whoever waited is taken there.
function greetNewSteps(change) {
  const known = stepsShown().length;
  const pieces = part("steps").querySelectorAll(".piece").length;
  const wasAtEnd = isShown("story") && part("steps").getBoundingClientRect().bottom <= innerHeight;
  const wasWaiting = root.dataset.pane === "desk" && (!isWriting() || root.querySelector(".wax"));
  change();
  const added = stepsShown().slice(known);
  if (part("steps").querySelectorAll(".piece").length > pieces) flagNews("story");
  if (!added.length) return noteReading();
  for (const step of added) step.classList.add("arrived");
  part("announcer").textContent = added
    .flatMap((step) => [...step.querySelectorAll("h2, .events li, .notice")])
    .map((line) => line.textContent.trim().replace(/\s+/g, " "))
    .join(". ");
  const newest = part("newest") ?? Object.assign(document.createElement("span"), { id: "newest" });
  [...part("steps").querySelectorAll(".post")].at(-1)?.before(newest);
  if (wasAtEnd || wasWaiting || !part("unread")?.textContent) markUnread(added[0]);
  if (wasWaiting && !isShown("story")) show("story");
  if (wasAtEnd || wasWaiting) land();
  noteReading();
}

// As on the server, a duelist's own post is not news to them.
function markUnread(step) {
  part("unread")?.remove();
  const mark = part("new-mark").content.firstElementChild.cloneNode(true);
  const [first, second] = step.querySelectorAll(".piece");
  if (!first.matches(".post") || first.dataset.seat !== root.querySelector(".desk")?.dataset.seat) return step.prepend(mark);
  mark.append(` · ${step.querySelector("h2").textContent}`);
  second.before(mark);
}

function inTurn(work) {
  // After a failed fetch the revision is still behind, so the next message or reconnect retries.
  queue = queue.then(work).catch(() => (revision = -1));
}

const localiseTable = () => localise(part("table"), root.dataset.zone);
part("table").addEventListener("live:swapped", localiseTable);
localiseTable();

// The answer to a refused order is a form's result, and reloading that would send the old words again.
if (part("refusal")) history.replaceState(null, "", `${root.dataset.page}#desk`);

document.addEventListener("submit", (event) => (isLeaving = !event.defaultPrevented));
addEventListener("pageshow", () => (isLeaving = false));
root.addEventListener("duel:stale", () => inTurn(catchUp));

listen(root.dataset.socket, {
  onMessage(message) {
    root.dispatchEvent(new CustomEvent("duel:message", { detail: message }));
    if (!OWN_TYPES.includes(message.type)) return;
    inTurn(() => receive(message));
    inTurn(() => isLeaving || followDuel(message));
  },
  onOpen: () => (root.dataset.connection = "open"),
  onClose({ code }) {
    root.dataset.connection = "lost";
    if (code === 4403 && !isWriting()) inTurn(catchUp);
  },
});
