// The browser's side of storage.py.

const PREFIX = "clinicplay:";
// The browser tells only other windows of a change, and a notebook may show several apps in one.
const STORED_HERE = "clinicplay-stored";

class BrowserStorage {
  written = new Map();
  unsaved = new Set();
  unreported = new Set();

  constructor(signal) {
    window.addEventListener("storage", ({ key }) => {
      if (key?.startsWith(PREFIX)) this.unreported.add(key);
    }, { signal });
    window.addEventListener(STORED_HERE, ({ detail: { key, by } }) => by !== this && this.unreported.add(key), { signal });
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) this.unreported.add(key);
    } catch {
      // Storage is switched off. The first write says so.
    }
  }

  takeChanges() {
    const changes = [...this.unreported].map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]);
    this.unreported.clear();
    return Object.fromEntries(changes);
  }

  // Says whether all is saved. What did not fit is tried again at each change, such as deleting an old game.
  save({ written, removed }) {
    for (const [key, [head, middle, tail]] of Object.entries(written)) {
      const old = this.written.get(key) ?? "";
      this.written.set(key, old.slice(0, head) + middle + old.slice(old.length - tail));
      this.unsaved.add(key);
    }
    try {
      for (const key of removed) {
        this.unsaved.delete(key);
        localStorage.removeItem(PREFIX + key);
        this.announce(key);
      }
      for (const key of this.unsaved) {
        localStorage.setItem(PREFIX + key, this.written.get(key));
        this.announce(key);
        this.unsaved.delete(key);
      }
    } catch {
      return false;
    }
    return true;
  }

  announce(key) {
    window.dispatchEvent(new CustomEvent(STORED_HERE, { detail: { key: PREFIX + key, by: this } }));
  }
}
