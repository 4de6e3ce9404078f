// Keeps a duel's page current. A push is applied if it is the next one; any gap means a refetch.

import { followDuel, isWriting } from "./desk.js";
import { fetchPage, listen, swap } from "./socket.js";
import { localise } from "./times.js";

const part = (id) => document.getElementById(id);
const root = part("duel");
let revision = Number(root.dataset.revision);
let queue = Promise.resolve();
let isLeaving = false;

async function receive({ type, duel, steps, html }) {
  if (duel.revision <= revision || isLeaving) return;
  const changesHistory = steps?.some((step) => step.kind === "ruling");
  if (type === "hello" || duel.revision !== revision + 1 || changesHistory) return catchUp();
  if (duel.status === "called_off") return catchUp();
  // Against a bot, the page keeps the player's own last turn among the latest steps.
  if (steps && "facesBot" in root.dataset) return catchUp();
  revision = duel.revision;
  swap(part("table"), html.table);
  if (steps) {
    part("earlier").prepend(...part("latest").children);
    swap(part("latest"), html.steps);
    swap(part("board"), html.board);
    announce();
  }
}

async function catchUp() {
  const page = await fetchPage(root.dataset.page);
  const fresh = page.getElementById("duel");
  if (!fresh || !page.getElementById("desk") !== !part("desk")) return location.assign(root.dataset.page);
  const newest = part("latest").firstElementChild?.id;
  for (const id of ["table", "board", "latest", "earlier"]) {
    swap(part(id), page.getElementById(id).innerHTML);
  }
  revision = Number(fresh.dataset.revision);
  if (part("latest").firstElementChild?.id !== newest) announce();
}

function announce() {
  const step = part("latest").firstElementChild;
  step.classList.add("arrived");
  part("announcer").textContent = [...step.querySelectorAll("h2, .events li, .notice")]
    .map((line) => line.textContent.trim().replace(/\s+/g, " "))
    .join(". ");
  // Someone who waits at their sealed order should see the result; someone writing should not be moved.
  if (!part("desk")?.querySelector(".wax")) return;
  const isBesideDesk = part("desk").offsetLeft > step.offsetLeft + step.offsetWidth / 2;
  (isBesideDesk ? part("table") : step).scrollIntoView({ block: "start" });
}

function inTurn(work) {
  // After a failed fetch the revision is still behind, so the next message or reconnect retries.
  queue = queue.then(work).catch(() => (revision = -1));
}

const localiseTable = () => localise(part("table"), root.dataset.zone);
part("table").addEventListener("live:swapped", localiseTable);
localiseTable();

document.addEventListener("submit", (event) => (isLeaving = !event.defaultPrevented));
addEventListener("pageshow", () => (isLeaving = false));

listen(root.dataset.socket, {
  onMessage(message) {
    inTurn(() => receive(message));
    inTurn(() => isLeaving || followDuel(message));
  },
  onOpen: () => (root.dataset.connection = "open"),
  onClose({ code }) {
    root.dataset.connection = "lost";
    if (code === 4403 && !isWriting()) inTurn(catchUp);
  },
});
