// Saves one order form as its player types. Each change is on the device at once, and the server
// hears of it a little later: the prose alone if no field has changed, which runs no rules.

import { cookie, forget, keep, keysFrom, recall } from "../editor/device.js";

const FIELD_PAUSE = 400; // milliseconds, before the rules are asked about a changed field
const TEXT_PAUSE = 1200; // and before typed text is sent
// While its writer stays in the box, each save of prose lengthens the pause that the next one waits for.
const MAX_PROSE_PAUSE = 20_000;
const MIN_BETWEEN_SAVES = 60_000; // of prose, once the pause is at its longest
const MAX_UNSAVED = 120_000; // for someone who never pauses that long
const RETRY_AFTER = 20_000;
const PROSE_FIELDS = ["step", "seal_seen", "draft_seen", "tab", "prose"];

// The server's answer, or null if it did not take the draft. A redirect leads to the login page.
async function send({ address, body }) {
  const headers = { "HX-Request": "true", "X-CSRFToken": cookie("csrftoken") };
  const request = { method: "POST", body: new URLSearchParams(body), headers, redirect: "manual", keepalive: document.hidden };
  const response = await fetch(address, request).catch(() => null);
  return response?.headers.has("Draft-Outcome") ? response : null;
}

// Sends what earlier pages left on this device. True if there was anything.
export async function sendLeftovers(deviceKey, except) {
  let sentAny = false;
  for (const key of keysFrom(deviceKey).filter((each) => each !== except)) {
    const left = recall(key);
    if (!left || !(await send(left))) continue;
    forget(key);
    sentAny = true;
  }
  return sentAny;
}

export class Autosave {
  edits = 0;
  savedEdits = 0;
  lastFieldEdit = 0;
  prosePause = TEXT_PAUSE;

  // `whenDue` is called when it is time for `save`.
  constructor(form, deviceKey, whenDue) {
    const tab = crypto.getRandomValues(new Uint32Array(2)).join("");
    Object.assign(this, { form, whenDue, key: `${deviceKey}-${tab}`, box: form.elements.prose });
    form.elements.tab.value = tab;
    form.elements.device_key.value = this.key;
    form.addEventListener("input", ({ target }) => target.name && this.noteEdit(target));
    this.box?.addEventListener("blur", () => this.isDirty && this.schedule(TEXT_PAUSE));
    if (this.box && this.box.value !== this.box.defaultValue) this.noteEdit(this.box);
  }

  get isDirty() {
    return this.edits > this.savedEdits;
  }

  get hasChangedFields() {
    return this.lastFieldEdit > this.savedEdits;
  }

  get proseDelay() {
    const now = performance.now();
    const rest = this.prosePause === MAX_PROSE_PAUSE ? this.savedAt + MIN_BETWEEN_SAVES - now : 0;
    return Math.min(Math.max(this.prosePause, rest), this.dueBy - now);
  }

  noteEdit(input) {
    if (!this.isDirty) this.dueBy = performance.now() + MAX_UNSAVED;
    this.edits += 1;
    if (input !== this.box) this.lastFieldEdit = this.edits;
    keep(this.key, this.request());
    if (!this.hasFailed) this.say("");
    if (!this.hasChangedFields) this.schedule(this.proseDelay);
    else this.schedule(input.matches("textarea, [type=text]") ? TEXT_PAUSE : FIELD_PAUSE);
  }

  schedule(delay) {
    this.stop();
    this.timer = setTimeout(this.whenDue, delay);
  }

  stop() {
    clearTimeout(this.timer);
  }

  request() {
    const isWanted = ([name]) => (this.hasChangedFields ? name !== "csrfmiddlewaretoken" : PROSE_FIELDS.includes(name));
    const address = this.hasChangedFields ? this.form.getAttribute("action") : this.form.dataset.prose;
    return { address, body: [...new FormData(this.form)].filter(isWanted) };
  }

  // "saved", "conflict" or "stale", as the server says, or "unsaved".
  async save() {
    if (!this.isDirty) return "saved";
    this.stop();
    const [edits, isProseAlone] = [this.edits, !this.hasChangedFields];
    this.dueBy = performance.now() + MAX_UNSAVED;
    const response = await send(this.request());
    if (!response) {
      this.say("unsaved");
      this.schedule(RETRY_AFTER);
      return "unsaved";
    }
    const outcome = response.headers.get("Draft-Outcome");
    this.savedEdits = edits;
    this.savedAt = performance.now();
    if (isProseAlone) this.prosePause = Math.min(4 * this.prosePause, MAX_PROSE_PAUSE);
    this.form.elements.draft_seen.value = response.headers.get("Draft-Version");
    if (this.isDirty) keep(this.key, this.request());
    else forget(this.key);
    if (response.status === 200) this.showAppraisal(await response.text());
    this.say(outcome === "saved" && this.isDirty ? "" : outcome);
    return outcome;
  }

  // The answer, which holds the new desk, if the order is now sealed. Whatever else happens, the form is still as it was.
  async seal() {
    this.stop();
    const edits = this.edits;
    const response = await send({ address: this.form.getAttribute("action"), body: [...new FormData(this.form), ["intent", "seal"]] });
    if (response?.headers.get("Draft-Outcome") !== "sealed") return null;
    this.savedEdits = edits;
    if (!this.isDirty) forget(this.key);
    return response;
  }

  // Once the order is appraised afresh, what was said of the last attempt no longer holds.
  showAppraisal(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    for (const id of ["appraisal", "gist"]) document.getElementById(id).innerHTML = fresh.getElementById(id).innerHTML;
    for (const said of this.form.querySelectorAll("#refusal, #stale, .errorlist")) said.remove();
    for (const field of this.form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  }

  get hasFailed() {
    return this.status.className === "bad";
  }

  get status() {
    return this.form.querySelector("#saving");
  }

  say(state) {
    this.status.textContent = this.status.dataset[state] ?? "";
    this.status.className = ["unsaved", "unsent"].includes(state) ? "bad" : "";
  }
}
