// Words that the server does not have yet, kept in this browser until it does.

const PREFIX = "words:";
const SAVED_COOKIE = "words_saved"; // set by `mark_saved` in arbiter/editor.py

export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];

// Storage may be forbidden or full. The words are then still on the page.
function withStorage(use) {
  try {
    const saved = cookie(SAVED_COOKIE);
    if (saved) {
      localStorage.removeItem(PREFIX + saved);
      document.cookie = `${SAVED_COOKIE}=; path=/; max-age=0`;
    }
    return use(localStorage);
  } catch {
    return null;
  }
}

export const keep = (key, value) => withStorage((storage) => storage.setItem(PREFIX + key, JSON.stringify(value)));
export const forget = (key) => withStorage((storage) => storage.removeItem(PREFIX + key));
export const recall = (key) => withStorage((storage) => JSON.parse(storage.getItem(PREFIX + key)));

export function keysFrom(start) {
  const keys = withStorage(Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}
