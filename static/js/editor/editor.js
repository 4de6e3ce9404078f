// <prose-editor>: a toolbar, a word count, a preview and rich pastes around an ordinary text area.

import { cookie, forget, keep, recall } from "./device.js";
import { insert, toggleMark } from "./marks.js";
import { markedPaste } from "./pasting.js";

const TAGS = /\[\/?(?:[bius]|strike|colou?r|spoiler|hider|quote|cent(?:er|re)|align|hr|url|img|size|font|indent|justify)(?:=[^\]\n]*)?\]/gi;

const countWords = (text) => text.replace(TAGS, "").split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;

class ProseEditor extends HTMLElement {
  connectedCallback() {
    if (this.box) return;
    this.box = this.querySelector("textarea");
    this.deviceKey = this.querySelector("[name=device_key]")?.value;
    this.addEventListener("click", (event) => this.press(event.target.closest("button")));
    // A tool must not take the focus, or a phone would put its keyboard away.
    this.part("tools").addEventListener("mousedown", (event) => event.preventDefault());
    this.box.addEventListener("keydown", (event) => this.shortcut(event));
    this.box.addEventListener("paste", (event) => this.paste(event));
    this.box.addEventListener("input", () => this.changed());
    this.box.addEventListener("invalid", () => this.showPreview(false));
    this.box.form?.addEventListener("reset", () => setTimeout(() => this.changed()));
    if (this.deviceKey) this.recover();
    this.refresh();
  }

  part(name) {
    return this.querySelector(`.editor-${name}`);
  }

  press(button) {
    if (!button) return;
    if (button === this.part("toggle")) return this.showPreview(!this.box.hidden);
    this.showPreview(false);
    if (button.dataset.mark) return toggleMark(this.box, button.dataset.mark);
    if (button.dataset.found === "add") this.box.value = `${this.box.value}\n\n${recall(this.foundKey)}`.trim();
    forget(this.foundKey);
    this.part("found").hidden = true;
    this.changed();
  }

  shortcut(event) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || !["b", "i", "u"].includes(event.key)) return;
    event.preventDefault();
    toggleMark(this.box, event.key);
  }

  paste(event) {
    const text = markedPaste(event.clipboardData.getData("text/html"));
    if (text === null) return;
    event.preventDefault();
    insert(this.box, text);
  }

  changed() {
    const { value, defaultValue } = this.box;
    this.refresh();
    if (!this.deviceKey) return;
    if (value === defaultValue) forget(this.deviceKey);
    else keep(this.deviceKey, { text: value, base: defaultValue });
  }

  // Unsent words go back into the box. If it now starts from another text, they are offered beside it.
  recover() {
    const { text, base } = recall(this.deviceKey) ?? {};
    const shown = this.box.defaultValue;
    if (text && text !== shown) {
      if (base === shown || !shown) this.box.value = text;
      else keep(this.foundKey, [recall(this.foundKey), text].filter(Boolean).join("\n\n"));
    }
    if (text && text !== this.box.value) forget(this.deviceKey);
    const found = recall(this.foundKey);
    this.part("found").hidden = !found;
    this.querySelector(".editor-found blockquote").textContent = found;
  }

  get foundKey() {
    return `${this.deviceKey}-found`;
  }

  refresh() {
    const count = this.part("count");
    const words = countWords(this.box.value);
    const excess = [...this.box.value.trim()].length - Number(this.dataset.limit);
    const say = (line, number) => count.dataset[line].replace("#", number.toLocaleString());
    count.textContent = say(words === 1 ? "one" : "many", words) + (excess > 0 ? ` · ${say("over", excess)}` : "");
    count.classList.toggle("over", excess > 0);
    if (!CSS.supports("field-sizing", "content") && this.box.scrollHeight > this.box.clientHeight) {
      this.box.style.height = `${this.box.scrollHeight + 2}px`;
    }
  }

  async showPreview(isShown) {
    const preview = this.part("preview");
    if (isShown) {
      const body = new URLSearchParams({ text: this.box.value });
      const request = { method: "POST", body, headers: { "X-CSRFToken": cookie("csrftoken") } };
      const response = await fetch(this.dataset.preview, request).catch(() => null);
      if (response?.ok) preview.innerHTML = await response.text();
      else preview.textContent = preview.dataset.failed;
    }
    this.box.hidden = isShown;
    preview.hidden = !isShown;
    this.part("toggle").ariaPressed = String(isShown);
  }
}

customElements.define("prose-editor", ProseEditor);
