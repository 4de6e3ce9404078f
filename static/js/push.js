// Turns on push for this device: asks the browser for a subscription, then sends it as a form.

const form = document.getElementById("push");

function say(state) {
  for (const part of form.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== state;
}

async function subscribe() {
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left from an earlier login may be dead, or made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  say("waiting");
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return say(permission === "denied" ? "blocked" : "ready");
  try {
    const { endpoint, keys } = (await subscribe()).toJSON();
    form.elements.endpoint.value = endpoint;
    form.elements.public_key.value = keys.p256dh;
    form.elements.secret.value = keys.auth;
    form.submit();
  } catch {
    say("failed");
  }
});

if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window) {
  say(Notification.permission === "denied" ? "blocked" : "ready");
}
