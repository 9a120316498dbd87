// The browser's side of storage.py. It is sent whole texts, so it never builds one from a message that it missed.

// One site may serve several rooms, or a JupyterHub's users, each under a path of its own.
const BASE = document.body.dataset.base ?? "/";
const PREFIX = BASE === "/" ? "clinicplay:" : `clinicplay${BASE}:`;
// The browser tells only other windows of a change, and a notebook may show several apps in one.
const STORED_HERE = "clinicplay-stored";

class BrowserStorage {
  // The latest update that has come with texts to store, and the latest of which none was turned down.
  latest = 0;
  confirmed = 0;
  unsaved = new Map();
  unreported = new Set();

  // A widget hears only of the keys that have `part` in them.
  constructor(signal, part, onNews) {
    const note = (key) => key?.startsWith(PREFIX) && key.includes(part) && this.unreported.add(key.slice(PREFIX.length));
    const tell = () => this.unreported.size && !document.hidden && onNews();
    window.addEventListener("storage", ({ key }) => note(key) && tell(), { signal });
    window.addEventListener(STORED_HERE, ({ detail: { key, by } }) => by !== this && note(key) && tell(), { signal });
    document.addEventListener("visibilitychange", tell, { signal });
    try {
      Object.keys(localStorage).forEach(note);
    } catch {
      // Storage is switched off. The first write says so.
    }
  }

  report() {
    const news = Object.fromEntries([...this.unreported].map((key) => [key, localStorage.getItem(PREFIX + key)]));
    for (const key of this.unreported) this.unsaved.delete(key);
    this.unreported.clear();
    return { confirmed: this.confirmed, news };
  }

  isBehind(serial) {
    return this.confirmed < serial;
  }

  // A late reply must not undo what another tab has saved since, so a key whose news the kernel hadn't heard is left alone.
  // What did not fit is tried again at each change, such as deleting an old game.
  save(texts, serial, unheard) {
    if (serial <= this.latest) return null;
    this.latest = serial;
    const keys = Object.keys(texts);
    if (keys.some((key) => this.unreported.has(key) || unheard.includes(key))) return "overruled";
    this.confirmed = serial;
    if (!keys.length) return null;
    for (const key of keys) this.unsaved.set(key, texts[key]);
    try {
      for (const [key, text] of this.unsaved) if (text === null) this.write(key, text);
      for (const [key, text] of this.unsaved) this.write(key, text);
    } catch {
      return "full";
    }
    return "saved";
  }

  write(key, text) {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    this.unsaved.delete(key);
    window.dispatchEvent(new CustomEvent(STORED_HERE, { detail: { key: PREFIX + key, by: this } }));
  }

  keepDraft(key, text) {
    try {
      localStorage.setItem(PREFIX + key, text);
    } catch {
      // The save that follows says so.
    }
  }

  // Once the update `serial` is stored, so is what was typed.
  dropDraft(key, text, serial) {
    const isStored = serial <= this.confirmed && !this.unsaved.size;
    if (isStored && localStorage.getItem(PREFIX + key) === text) localStorage.removeItem(PREFIX + key);
  }
}
