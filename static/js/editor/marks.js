// Writes the marks that arbiter/prose reads.

const STARS = { i: "*", b: "**" };

// Stars are easier to read, but mean emphasis only around whole words. Tags work anywhere.
export function marked(text, tag, { before = "", after = "" } = {}) {
  const [, lead, words, trail] = text.match(/^(\s*)(.*?)(\s*)$/s);
  const neighbours = (before + lead).slice(-1) + (trail + after).slice(0, 1);
  const stars = !/[*\\\n]/.test(words) && !/[\p{L}\p{N}*\\]/u.test(neighbours) && STARS[tag];
  return lead + (stars ? stars + words + stars : `[${tag}]${words}[/${tag}]`) + trail;
}

// Put text in place of the selection, in a way that Undo can take back.
export function insert(box, text) {
  box.focus();
  if (document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// Mark the selection, or unmark it if it has this mark already. It stays selected.
export function toggleMark(box, tag) {
  const { value, selectionStart: start, selectionEnd: end } = box;
  const [before, chosen, after] = [value.slice(0, start), value.slice(start, end), value.slice(end)];
  if (tag === "break") {
    box.setSelectionRange(end, end);
    return insert(box, "\n\n---\n\n");
  }
  const stars = before.match(/\*{0,3}$/)[0];
  const hasStars = stars === STARS[tag] && after.startsWith(stars);
  const [open, close] = hasStars ? [stars, stars] : [`[${tag}]`, `[/${tag}]`];
  if (before.endsWith(open) && after.startsWith(close)) {
    box.setSelectionRange(start - open.length, end + close.length);
    insert(box, chosen);
    return box.setSelectionRange(start - open.length, end - open.length);
  }
  const text = marked(chosen, tag, { before, after });
  const words = chosen.trim();
  const opened = start + chosen.search(/\S|$/) + (text.trimStart().startsWith(open) ? open : STARS[tag]).length;
  insert(box, text);
  box.setSelectionRange(opened, opened + words.length);
}
