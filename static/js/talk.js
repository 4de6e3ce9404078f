// Keeps the talk current, and says when the story has changed.
// A push is applied if it is the next of its sequence; any gap means a refetch.

import { fetchPage } from "./socket.js";
import { localise } from "./times.js";

const pane = document.querySelector(".talk");
const root = pane.closest("[data-socket]");
const list = document.getElementById("comments");
const form = document.getElementById("talk-form");
const heard = { public: Number(pane.dataset.public), whispers: Number(pane.dataset.whispers) };
let queue = Promise.resolve();

const idOf = (comment) => Number(comment.dataset.id);
const commentsIn = (page) => [...page.querySelectorAll("#comments > li")];
const storyIsStale = () => root.dispatchEvent(new CustomEvent("duel:stale"));

function inTurn(work) {
  // After a failed fetch nothing counts as heard, so the next message or reconnect retries.
  queue = queue.then(work).catch(() => (heard.public = heard.whispers = -2));
}

async function receive({ type, sequence = {}, comment, is_removed: isRemoved, html }) {
  const news = Object.entries(sequence).filter(([name, number]) => number > heard[name]);
  if (!news.length) return;
  const [[name, number]] = news;
  if (type === "hello" || number !== heard[name] + 1) {
    storyIsStale();
    await catchUp();
  } else if (type === "story") storyIsStale();
  else if (isRemoved) document.getElementById(`comment-${comment.id}`)?.remove();
  else show([new DOMParser().parseFromString(html.comment, "text/html").querySelector("li")]);
  Object.assign(heard, Object.fromEntries(news));
}

async function catchUp() {
  const page = await fetchPage(pane.dataset.address);
  if (!page.getElementById("comments")) return;
  list.replaceChildren();
  replaceEarlierLink(page);
  show(commentsIn(page));
}

function show(comments) {
  for (const comment of comments) {
    localise(comment, pane.dataset.zone);
    document.getElementById(comment.id)?.remove();
    list.insertBefore(comment, [...list.children].find((each) => idOf(each) > idOf(comment)) ?? null);
  }
  answerInKind();
  countUnread();
}

// So that the answer to a whisper is not public by mistake.
function answerInKind() {
  const { whisper } = list.lastElementChild?.dataset ?? {};
  if (whisper && form && !form.elements.text.value) chooseHearer(whisper);
}

// False if there is no such choice, as when the seat's player has left.
function chooseHearer(seat) {
  const option = form.querySelector(`[name=whisper] [value="${seat}"]`);
  if (option) option.selected = true;
  return Boolean(option);
}

function replaceEarlierLink(page) {
  document.getElementById("talk-earlier")?.parentElement.remove();
  const link = page.getElementById("talk-earlier");
  if (link) list.before(link.parentElement);
}

pane.addEventListener("click", (event) => {
  if (event.target.id !== "talk-earlier") return;
  event.preventDefault();
  inTurn(async () => {
    const page = await fetchPage(event.target.href);
    replaceEarlierLink(page);
    show(commentsIn(page));
  });
});

// What was read, and what was typed but not sent, outlast the tab if the browser lets them.
function remembered(name, value) {
  const key = `talk ${name} ${pane.dataset.duel} ${pane.dataset.name}`;
  try {
    if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

let readTo = remembered("read") ?? 0;
let isInSight = false;

function countUnread() {
  const ids = [...list.children].map(idOf);
  if (isInSight && !document.hidden && ids.at(-1) > readTo) {
    readTo = ids.at(-1);
    remembered("read", readTo);
  }
  const unread = ids.filter((id) => id > readTo).length;
  for (const tab of document.querySelectorAll('a[href$="#talk"]')) {
    if (unread) tab.dataset.unread = unread;
    else delete tab.dataset.unread;
  }
}

new IntersectionObserver((entries) => {
  isInSight = entries.at(-1).isIntersecting;
  countUnread();
}).observe(pane);
document.addEventListener("visibilitychange", countUnread);

// It stays the same until the words change, so sending again after a lost answer says them once.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
let sendingKey = newKey();

async function send(event) {
  event.preventDefault();
  const [box, button, errors] = [form.elements.text, form.querySelector("button"), document.getElementById("talk-errors")];
  if (button.disabled) return;
  const text = box.value;
  button.disabled = true;
  const headers = { "HX-Request": "true", "Idempotency-Key": sendingKey };
  const request = { method: "POST", body: new URLSearchParams(new FormData(form)), headers };
  const response = await fetch(form.action, request).catch(() => null);
  button.disabled = false;
  if (response?.status === 204) {
    errors.replaceChildren();
    if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
    keepDraft();
    document.getElementById("talk-log").scrollTop = 0; // its end, since it is reversed
    if (root.dataset.connection !== "open") inTurn(catchUp);
    return;
  }
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  errors.replaceChildren(...(page.getElementById("talk-errors")?.childNodes ?? [form.dataset.unsent]));
}

function keepDraft() {
  const { text, whisper } = form.elements;
  remembered("draft", { text: text.value, whisper: whisper?.value ?? "" });
  sendingKey = newKey();
}

function restoreDraft() {
  const { text } = form.elements;
  const draft = remembered("draft");
  // A whisper that has lost its hearer is left out, or it would go to everyone.
  if (draft?.text && !text.value && (chooseHearer(draft.whisper) || !draft.whisper)) text.value = draft.text;
}

if (form) {
  restoreDraft();
  form.addEventListener("submit", send);
  form.addEventListener("input", keepDraft);
  form.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  });
}
localise(list, pane.dataset.zone);
root.addEventListener("duel:message", ({ detail }) => inTurn(() => receive(detail)));
