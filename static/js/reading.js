// Notes how far the story has been read. A piece counts once its end has been on the screen.

import { isShown } from "./panes.js";

const root = document.getElementById("duel");
const DELAY = 2000;
const KEPT_SECONDS = 90 * 24 * 60 * 60;
let place = (document.getElementById("steps").dataset.readTo || "0-0").split("-").map(Number);
let saving = null;

export function noteReading() {
  if (document.hidden || !isShown("story")) return;
  const dock = root.querySelector(".dock").getBoundingClientRect();
  const edge = dock.left === 0 ? dock.top : innerHeight;
  const pieces = [...root.querySelectorAll("#steps .piece")];
  const seen = pieces.findLast((piece) => piece.getBoundingClientRect().bottom <= edge);
  const jump = root.querySelector('.to-newest[href="#newest"]');
  if (jump) jump.hidden = !(document.getElementById("newest")?.getBoundingClientRect().top > edge);
  if (!seen) return;
  const step = seen.closest(".step");
  const reached = [Number(step.dataset.step), [...step.querySelectorAll(".piece")].indexOf(seen) + 1];
  if ((reached[0] - place[0] || reached[1] - place[1]) <= 0) return;
  place = reached;
  saving ??= setTimeout(save, DELAY);
}

function save() {
  if (saving === null) return;
  clearTimeout(saving);
  saving = null;
  const form = document.getElementById("bookmark");
  if (!form) {
    document.cookie = `bookmark=${place.join("-")}; path=${root.dataset.page}; max-age=${KEPT_SECONDS}; samesite=lax`;
    return;
  }
  const headers = { "HX-Request": "true", "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  const body = new URLSearchParams({ place: place.join("-") });
  // If it is lost, the reader only lands a little early next time.
  fetch(form.action, { method: "POST", headers, body, keepalive: true }).catch(() => {});
}

// The link to the newest post lies over the text, so it steps aside while someone reads on.
let touchedAt = 0;
const stepAside = (isReadingOn) => root.querySelector(".to-newest")?.toggleAttribute("data-aside", isReadingOn);
addEventListener("wheel", ({ deltaY }) => stepAside(deltaY > 0), { passive: true });
addEventListener("touchstart", ({ touches }) => (touchedAt = touches[0].clientY), { passive: true });
addEventListener("touchmove", ({ touches }) => stepAside(touches[0].clientY < touchedAt), { passive: true });

addEventListener("scroll", noteReading, { passive: true });
root.addEventListener("duel:pane", noteReading);
document.addEventListener("visibilitychange", () => (document.hidden ? save() : noteReading()));
addEventListener("pagehide", save);
noteReading();
