// One click on a link to a post copies it for the reader's forum and shows it in a dialog.
// A new choice there copies it again, so the clipboard always holds what the dialog shows.

document.addEventListener("click", (event) => {
  if (event.target.matches("dialog.forum-dialog")) event.target.close(); // the backdrop
  const link = event.target.closest("a[data-forum-post]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();

  const opening = openPost(link.href);
  opening.catch(() => location.assign(link.href));
  copyFirstPart(opening);
});

document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  const dialog = target.matches(".forum-choice") && target.closest("dialog");
  if (!dialog) return;
  dialog.querySelector("[data-copied-notice]").hidden = true;
  copyFirstPart(
    new Promise((resolve, reject) => {
      xhr.addEventListener("loadend", () => (xhr.status === 200 ? resolve(dialog) : reject()));
    }),
  );
});

// Only the dialog uses it, so it is fetched when one is first opened.
function loadHtmx() {
  if (window.htmx) return;
  const src = document.getElementById("htmx-script").content.querySelector("script").getAttribute("src");
  return new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
}

async function openPost(address) {
  const [response] = await Promise.all([fetch(address, { headers: { "HX-Request": "true" }, redirect: "error" }), loadHtmx()]);
  if (!response.ok) throw new Error(response.statusText);
  const dialog = document.createElement("dialog");
  dialog.className = "forum-dialog";
  dialog.setAttribute("aria-labelledby", "forum-post-title");
  dialog.innerHTML = await response.text();
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("dialog.forum-dialog")?.remove();
  document.body.append(dialog);
  htmx.process(dialog);
  dialog.showModal();
  return dialog;
}

async function copyFirstPart(showing) {
  try {
    await copy(showing.then((dialog) => dialog.querySelector("textarea")));
    (await showing).querySelector("[data-copied-notice]").hidden = false;
  } catch {
    // The browser refused. The dialog's own button still copies.
  }
}

async function copy(field) {
  if (navigator.clipboard?.write) {
    // Safari allows a write only during the click, so it is given the text as a promise.
    const text = field.then(({ value }) => new Blob([value], { type: "text/plain" }));
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  }
  (await field).select();
  if (!document.execCommand("copy")) throw new Error("Not copied");
}
