// A socket that keeps coming back, and the fetch by which a page catches up.

const LONGEST_WAIT = 30_000;

// Returns a function that stops it for good.
export function listen(path, { onMessage, onOpen, onClose }) {
  let socket;
  let retry;
  let wait = 500;

  function connect() {
    clearTimeout(retry);
    socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}`);
    socket.onopen = () => {
      wait = 500;
      onOpen?.();
    };
    socket.onmessage = ({ data }) => onMessage(JSON.parse(data));
    socket.onclose = (event) => {
      onClose?.(event);
      // With jitter, so that a restarted server is not met by everyone at once.
      retry = setTimeout(connect, wait * (0.5 + Math.random()));
      wait = Math.min(wait * 2, LONGEST_WAIT);
    };
  }

  // A phone that slept may still believe in a dead socket, so waking always starts a new one.
  function reconnect() {
    if (document.hidden) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    connect();
  }

  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", reconnect);
  connect();

  return function stop() {
    removeEventListener("online", reconnect);
    document.removeEventListener("visibilitychange", reconnect);
    clearTimeout(retry);
    socket.onclose = socket.onmessage = null;
    socket.close();
  };
}

export async function fetchPage(address) {
  const response = await fetch(address, { cache: "no-store" });
  if (response.status >= 500) throw new Error(`${address} answered ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Replace what an element holds, leaving open what the reader had opened.
export function swap(element, html) {
  const opened = [...element.querySelectorAll("details")].map((details) => details.open);
  element.innerHTML = html;
  const folds = element.querySelectorAll("details");
  if (folds.length === opened.length) folds.forEach((fold, at) => (fold.open ||= opened[at]));
  element.dispatchEvent(new CustomEvent("live:swapped", { bubbles: true }));
}
