// Switches between a duel's panes, each of which keeps its place. The styles do the hiding.

const root = document.getElementById("duel");
const story = document.getElementById("story");
const wide = matchMedia("(width >= 60rem)");
const PANES = "#story, #desk, #board, #talk";
const scrolled = {};

const tabOf = (id) => root.querySelector(`.dock [href="#${id}"]`);
const scroller = (id) => (wide.matches && id !== "story" ? root.querySelector(".side") : document.documentElement);

export const isShown = (id) => Boolean(document.getElementById(id)?.offsetParent);

export function show(id) {
  const current = wide.matches ? root.dataset.side : root.dataset.pane;
  const wasShown = isShown(id);
  scrolled[current] = scroller(current).scrollTop;
  root.dataset.pane = id;
  if (id !== "story") root.dataset.side = id;
  markTabs();
  if (wasShown) return;
  scroller(id).scrollTop = scrolled[id] ?? (wide.matches ? 0 : root.offsetTop);
  if (id === "story" && !(id in scrolled)) land();
  root.dispatchEvent(new CustomEvent("duel:pane", { detail: id }));
}

// Puts a dot on the tab of a pane that is out of sight.
export function flagNews(id) {
  if (!isShown(id)) tabOf(id)?.setAttribute("data-news", "");
}

// Scrolls the story to where the reader left off. Past its end, that leaves the last result in view.
export function land() {
  const unread = story.querySelector("#unread");
  if (!unread || !isShown("story")) return;
  unread.scrollIntoView({ block: unread.textContent ? "start" : "center" });
}

function markTabs() {
  for (const tab of root.querySelectorAll(".dock a")) {
    const shown = isShown(tab.hash.slice(1));
    tab.ariaCurrent = shown ? "true" : null;
    if (shown) delete tab.dataset.news;
  }
}

const targetOf = (hash) => document.getElementById(hash.slice(1));

root.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  const target = link && targetOf(link.hash);
  const pane = target?.closest(PANES);
  if (!pane) return;
  show(pane.id);
  if (target !== pane) return;
  event.preventDefault();
  pane.focus({ preventScroll: true });
  // So that a reload comes back to this pane.
  history.replaceState(null, "", pane === story ? location.pathname + location.search : link.hash);
});

function followAddress() {
  const target = targetOf(location.hash);
  const pane = target?.closest(PANES);
  if (pane) show(pane.id);
  if (pane && target !== pane && target.id !== "unread") target.scrollIntoView();
  // A link from a feed or a notice may name a step that is on another page.
  const step = location.hash.match(/^#step-(\d+)$/)?.[1];
  if (step && !target && !location.search) location.replace(`?from=${step}${location.hash}`);
  return pane === story && target.id !== "unread";
}

function arrive() {
  const hasOwnTarget = followAddress();
  if (!wide.matches && !isShown("story")) scrollTo(0, root.offsetTop);
  if ("lands" in root.dataset && !hasOwnTarget) land();
}

// The site's messages stand above the page, which is about to be scrolled.
const messages = document.querySelectorAll("main > .notice");
const opening = targetOf(location.hash)?.closest("#desk, #board, #talk") ?? story.querySelector("#unread");
if (opening?.matches(PANES)) root.querySelector(".dock").after(...messages);
else if ("lands" in root.dataset) opening?.after(...messages);

if ("lands" in root.dataset) history.scrollRestoration = "manual";
root.dataset.scripted = "";
markTabs();
arrive();
// The browser's own jump to a fragment, and the reading font, both come later and move the page.
let hasMoved = false;
for (const type of ["wheel", "pointerdown", "keydown", "input"]) addEventListener(type, () => (hasMoved = true), { once: true, passive: true });
addEventListener("load", () => document.fonts.ready.then(() => hasMoved || arrive()));
addEventListener("hashchange", followAddress);
wide.addEventListener("change", markTabs);
