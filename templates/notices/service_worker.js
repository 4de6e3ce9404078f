{% load static %}// Shows pushes. It handles no request and caches nothing, so no page outlasts a login.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  const { text, url, tag } = event.data.json();
  const icon = "{% static 'img/icon-192.png' %}";
  const options = { body: text, data: url, tag, renotify: true, icon };
  event.waitUntil(self.registration.showNotification("Duel Arcane", options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, self.location.origin)));
});

// A window that is on another page is left alone: someone may be writing in it.
async function show(url) {
  const windows = await self.clients.matchAll({ type: "window" });
  const there = windows.find((each) => new URL(each.url).pathname === url.pathname);
  if (!there) return self.clients.openWindow(url.href);
  await there.focus();
  return there.navigate(url.href);
}
