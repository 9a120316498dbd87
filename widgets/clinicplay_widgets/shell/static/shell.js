// The browser's side of app.py. Each message gets one reply; the kernel never speaks first.

const MAX_UPLOAD_BYTES = 5_000_000;
const HEARTBEAT_MS = 3000;
const MISSED_BEATS = 4;

const firstControl = (box) => box.querySelector("[data-lit]") ?? box.querySelector("button:enabled, input:enabled, [tabindex='0']");

class Shell {
  regions = new Map();
  waiting = new Map();
  underWay = new Set();
  trail = [];
  count = 0;
  silentBeats = 0;
  viewId = Math.random().toString(36).slice(2);
  // In JupyterLab the address bar and the title aren't ours.
  ownsWindow = "voila" in document.body.dataset;

  constructor(model, root, signal) {
    Object.assign(this, { model, root, signal });
    root.innerHTML = `<div data-region="app"></div><div class="alarms" role="alert"></div>`;
    this.storage = new BrowserStorage(signal);
    this.figures = new Figures(root, (message) => this.ask(message));
    listen(root, this);

    const receive = (reply, buffers) => this.receive(reply, buffers);
    model.on("msg:custom", receive);
    const heart = setInterval(() => this.beat(), HEARTBEAT_MS);
    signal.addEventListener("abort", () => {
      model.off("msg:custom", receive);
      clearInterval(heart);
    });
    window.addEventListener("beforeprint", () => this.preparePrint(), { signal });
    window.addEventListener("afterprint", () => this.sheet?.remove(), { signal });
    if (this.ownsWindow) {
      window.addEventListener("popstate", () => this.ask({ kind: "go", address: location.hash }), { signal });
    }
    this.ask({ kind: "hello", address: this.ownsWindow ? location.hash : "" });
  }

  ask(message, buffers = []) {
    const id = `${this.viewId} ${this.count++}`;
    return new Promise((resolve) => {
      this.waiting.set(id, { resolve, busy: ["hello", "go", "act"].includes(message.kind) });
      this.showBusy();
      try {
        this.model.send({ ...message, id, stored: this.storage.takeChanges() }, undefined, buffers);
      } catch {
        // The kernel is gone, which the heartbeat will say.
      }
    });
  }

  act(action, value, buffers) {
    this.figures.drawSoon();
    return this.ask({ kind: "act", action, value }, buffers);
  }

  async actOnce(action, value) {
    const meaning = JSON.stringify([action, value]);
    if (this.underWay.has(meaning)) return;
    this.underWay.add(meaning);
    await this.act(action, value);
    this.underWay.delete(meaning);
  }

  async upload(action, file) {
    const refuse = (why) => this.ask({ kind: "refuse", text: `${file.name} ${why}. Nothing has changed.` });
    if (file.size > MAX_UPLOAD_BYTES) return refuse("is larger than the limit of 5 MB");
    const data = await file.arrayBuffer().catch(() => null);
    return data ? this.act(action, file.name, data.byteLength ? [data] : []) : refuse("could not be read");
  }

  follow(address) {
    this.ask({ kind: "go", address, push: true });
  }

  back() {
    if (this.ownsWindow) history.back();
    else this.ask({ kind: "go", address: this.trail.pop() });
  }

  receive(reply, buffers) {
    this.silentBeats = 0;
    this.alarm("lost", null);
    if (reply.address) this.showAddress(reply);
    if (reply.regions) this.paint(reply.regions);
    if (reply.store && Object.keys(reply.store.written).length + reply.store.removed.length) {
      this.alarm("full", this.storage.save(reply.store) ? null
        : "This browser’s storage is full or switched off, so your latest changes are not saved. Download your game to keep it, or delete old games on the Home page.");
    }
    const asked = this.waiting.get(reply.id);
    if (!asked) return;
    for (const [command, ...values] of reply.commands ?? []) this[command](...values);
    if (reply.wake) {
      this.wake ??= setTimeout(() => {
        this.wake = null;
        this.ask({ kind: "tick" });
      }, reply.wake);
    }
    this.waiting.delete(reply.id);
    this.showBusy();
    asked.resolve({ ...reply, buffers });
  }

  paint(changes) {
    for (const [name, html] of Object.entries(changes)) {
      if (html === null) this.regions.delete(name);
      else this.regions.set(name, html);
    }
    const around = [];
    for (let node = document.activeElement; this.root.contains(node); node = node.parentElement) around.push(node);
    fillRegions(this.root, this.regions);
    if (around.length && !this.root.contains(document.activeElement)) this.refocus(around);
    if (document.activeElement?.matches("[data-keeps-focus]")) firstControl(document.activeElement)?.focus({ preventScroll: true });
    this.point();
    this.figures.update();
    document.getElementById("starting")?.remove();
  }

  // The focused thing has gone, so the keyboard carries on from the nearest control. A box that keeps the focus
  // holds it until it has a control again, so that a second Enter doesn't press Undo while a bot thinks.
  refocus([focused, ...ancestors]) {
    const nearest = ancestors.find((node) => node.isConnected && (firstControl(node) || node.matches("[data-keeps-focus]")));
    const next = focused.isConnected ? focused : nearest && (firstControl(nearest) ?? nearest);
    if (next === focused || !next?.matches("input")) next?.focus({ preventScroll: true });
  }

  point() {
    for (const box of this.root.querySelectorAll("[data-pointing]")) {
      const names = JSON.parse(box.dataset.pointing);
      for (const thing of box.querySelectorAll("[data-target]")) {
        const { target } = thing.dataset;
        const named = (name) => (name.endsWith("*") ? target.startsWith(name.slice(0, -1)) : target === name);
        thing.toggleAttribute("data-pointed", names.some(named));
      }
    }
  }

  showAddress({ address, push, title }) {
    const before = this.address;
    this.address = address;
    if (this.ownsWindow) {
      const isNew = push && address !== location.hash;
      history[isNew ? "pushState" : "replaceState"](isNew ? { fromApp: true } : history.state, "", address);
      document.title = title;
    } else if (push && before && address !== before) this.trail.push(before);
    this.root.classList.toggle("can-go-back", Boolean(this.ownsWindow ? history.state?.fromApp : this.trail.length));
  }

  showBusy() {
    this.root.dataset.busy = [...this.waiting.values()].some(({ busy }) => busy);
  }

  beat() {
    if (this.silentBeats++ >= MISSED_BEATS) {
      this.alarm("lost", this.ownsWindow
        ? "The program behind this page is not answering. Your games are saved in this browser. Reload to carry on; if that fails, start clinicplay again and open the link that it prints."
        : "The kernel is not answering. Your games are saved in this browser. If it has stopped, run this cell again.");
    }
    // JupyterLab would show a busy kernel at each beat, so there only the user's own actions are timed.
    if (this.ownsWindow && (!this.waiting.size || this.silentBeats > 1)) this.ask({ kind: "beat" });
    else if (!this.waiting.size) this.silentBeats = 0;
  }

  alarm(name, text) {
    const alarms = this.root.lastElementChild;
    const shown = alarms.querySelector(`.${name}`);
    if (!text) shown?.remove();
    if (!text || shown) return;
    const notice = Object.assign(document.createElement("p"), { className: `notice error ${name}`, textContent: text });
    if (name === "lost" && this.ownsWindow) {
      notice.insertAdjacentHTML("beforeend", ` <button class="button" data-reload>Reload</button>`);
    }
    alarms.append(notice);
  }

  preparePrint() {
    this.sheet?.remove();
    const parts = [...this.root.querySelectorAll("[data-printable]")];
    if (!parts.length || !this.root.offsetWidth) return;
    this.sheet = Object.assign(document.createElement("div"), { className: "cp cp-sheet" });
    this.sheet.append(...parts.map((part) => part.cloneNode(true)));
    document.body.prepend(this.sheet);
  }

  // The commands that a reply may carry.

  download(name, text, type) {
    const href = URL.createObjectURL(new Blob([text], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  resetFields() {
    for (const field of this.root.querySelectorAll("input, select, textarea")) resetField(field);
  }

  focus(selector) {
    this.root.querySelector(selector)?.focus();
  }

  arrive() {
    if (!this.ownsWindow) return;
    window.scrollTo(0, 0);
    (this.root.querySelector("main [autofocus]") ?? this.root.querySelector("main")).focus({ preventScroll: true });
  }
}

export default {
  render({ model, el }) {
    const life = new AbortController();
    const root = Object.assign(document.createElement("div"), { className: "cp" });
    root.dataset.lmSuppressShortcuts = "true";
    el.append(root);
    new Shell(model, root, life.signal);
    return () => life.abort();
  },
};
