// One view of the app or of a widget: it paints what the kernel sends, and carries out its commands.

const TYPING_PAUSE_MS = 150;
const SLOW_MS = 600;
const AFTER_NEWS_MS = 200;
const SHORT_PX = 420;

// A control that is `data-aside`, such as "Not you?", mustn't be pressed by a second Enter.
const firstControl = (box) => box.querySelector("[data-lit]") ?? box.querySelector("button:enabled:not([data-aside]), input:enabled, [tabindex='0']");

class View {
  regions = new Map();
  underWay = new Set();
  trail = [];
  places = new Map();

  constructor(model, root, signal) {
    const isApp = model.get("_role") === "app";
    // In JupyterLab, or beside other widgets, the address bar and the title aren't ours.
    const ownsWindow = isApp && "voila" in document.body.dataset;
    Object.assign(this, { root, isApp, ownsWindow });
    root.classList.add(isApp ? "cp-app" : "cp-widget");
    root.classList.toggle("cp-window", ownsWindow);
    root.innerHTML = `<div data-region="app"></div><dialog class="rule-card" aria-label="The rule"></dialog><div class="alarms" role="alert"></div>`;
    this.card = root.querySelector("dialog");
    const keeps = "voila" in document.body.dataset && model.get("_keeps");
    const hearNews = () => this.root.querySelector("[data-follows]") && this.exchange.tickIn(AFTER_NEWS_MS);
    this.storage = isApp || keeps ? new BrowserStorage(signal, keeps || "", hearNews) : null;
    this.exchange = new Exchange(model, this, signal);
    this.figures = new Figures(root, (message) => this.exchange.ask(message), signal);
    listen(root, this);

    window.addEventListener("beforeprint", () => this.preparePrint(), { signal });
    window.addEventListener("afterprint", () => this.sheet?.remove(), { signal });
    if (ownsWindow) {
      // The browser would scroll before the page is there.
      history.scrollRestoration = "manual";
      window.addEventListener("popstate", () => this.goBack(location.hash), { signal });
    }
    this.exchange.ask({ kind: "hello", address: ownsWindow ? location.hash : "" });
  }

  // What the user does

  act(action, value, buffers) {
    this.sendTyped();
    putOffDrawing();
    const foreseen = this.root.dataset.busy === "false" && this.regions.get(`after ${action}`);
    const answer = this.exchange.ask({ kind: "act", action, value }, buffers);
    // The kernel's answer is painted over this, so a wrong guess doesn't last.
    if (foreseen) fillRegions(this.root, new Map([...this.regions, ...Object.entries(JSON.parse(foreseen))]));
    return answer;
  }

  async actOnce(action, value) {
    const meaning = JSON.stringify([action, value]);
    if (this.underWay.has(meaning)) return;
    this.underWay.add(meaning);
    await this.act(action, value);
    this.underWay.delete(meaning);
  }

  // What is typed is sent at a pause, or before anything else. Until the kernel has it, a draft outlives a reload.
  type(action, value, draft) {
    if (this.typed?.action !== action) this.sendTyped();
    clearTimeout(this.typed?.timer);
    const key = this.isApp && draft && `draft:${this.address} ${draft}`;
    if (key) this.storage?.keepDraft(key, value);
    this.typed = { action, value, key, timer: setTimeout(() => this.sendTyped(), TYPING_PAUSE_MS) };
  }

  async sendTyped() {
    if (!this.typed) return;
    const { action, value, key, timer } = this.typed;
    clearTimeout(timer);
    this.typed = null;
    const reply = await this.act(action, value);
    if (key) this.storage?.dropDraft(key, value, reply.serial);
  }

  async upload(action, file, megabytes) {
    const refuse = (why) => this.exchange.ask({ kind: "refuse", text: `${file.name} ${why}. Nothing has changed.` });
    if (file.size > megabytes * 1e6) return refuse(`is larger than the limit of ${megabytes} MB`);
    const data = await file.arrayBuffer().catch(() => null);
    return data ? this.act(action, file.name, data.byteLength ? [data] : []) : refuse("could not be read");
  }

  async cite(rule, mark) {
    this.sendTyped();
    const { card } = await this.exchange.ask({ kind: "cite", rule, mark });
    if (!card) return;
    this.card.innerHTML = card;
    if (this.card.open) this.card.querySelector("[autofocus]").focus();
    else this.card.showModal();
  }

  follow(address) {
    if (this.isApp) this.go(address, true);
  }

  go(address, push = false) {
    this.sendTyped();
    this.card.close();
    this.places.set(this.address, placeIn(this.root));
    return this.exchange.ask({ kind: "go", address, push });
  }

  async goBack(address) {
    const place = this.places.get(address);
    await this.go(address);
    if (place && this.address === address) returnTo(place, this.root);
  }

  back() {
    if (this.ownsWindow) history.back();
    else this.goBack(this.trail.pop());
  }

  // What the kernel says

  show(update) {
    if (update.address) this.showAddress(update);
    if (update.whole) this.regions.clear();
    for (const [name, html] of Object.entries(update.regions)) {
      if (html === null) this.regions.delete(name);
      else this.regions.set(name, html);
    }
    const around = [];
    for (let node = document.activeElement; this.root.contains(node); node = node.parentElement) around.push(node);
    fillRegions(this.root, this.regions);
    if (around.length && !this.root.contains(document.activeElement)) this.refocus(around);
    if (around.length && document.activeElement?.matches("[data-keeps-focus]")) firstControl(document.activeElement)?.focus({ preventScroll: true });
    this.point();
    this.markRefused(update.refused);
    this.bringToastsIntoSight();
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

  markRefused(refused) {
    for (const field of this.root.querySelectorAll("[data-change], [data-input]")) {
      if (refused[field.dataset.change ?? field.dataset.input]) field.setAttribute("aria-invalid", "true");
      else field.removeAttribute("aria-invalid");
    }
  }

  // In a notebook, the foot of a tall widget may be far below what is in sight. A short one has no room to spare,
  // so its toasts go below it.
  bringToastsIntoSight() {
    const toasts = this.root.querySelector(".toasts");
    const isNew = this.toasted !== toasts?.textContent;
    this.toasted = toasts?.textContent;
    if (this.ownsWindow || !toasts?.hasChildNodes()) return;
    const below = this.root.hasAttribute("data-short") ? toasts.offsetHeight : 0;
    if (this.root.toggleAttribute("data-short", this.root.offsetHeight - below < SHORT_PX)) {
      if (isNew && this.root.matches(":focus-within")) toasts.scrollIntoView({ block: "nearest" });
      return;
    }
    const sight = new IntersectionObserver(([{ isIntersecting, boundingClientRect, intersectionRect }]) => {
      sight.disconnect();
      this.root.style.setProperty("--below-sight", `${isIntersecting ? boundingClientRect.bottom - intersectionRect.bottom : 0}px`);
    });
    sight.observe(this.root);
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

  // Dimming by a delayed CSS animation would have the browser draw the whole page twice for every click.
  showBusy(isBusy) {
    this.root.dataset.busy = isBusy;
    if (isBusy) this.slow ??= setTimeout(() => this.root.toggleAttribute("data-slow", true), SLOW_MS);
    else {
      clearTimeout(this.slow);
      this.slow = null;
      this.root.removeAttribute("data-slow");
    }
  }

  showSilence(isSilent) {
    const isShared = this.root.querySelector("main[data-page=shared]");
    const saved = isShared ? " Every move that was shown is saved." : this.isApp ? " Your games are saved in this browser." : "";
    const remedy = "returns" in document.body.dataset
      ? "If clinicplay has stopped, this page carries on once it is started again. If not, reload."
      : "Reload to carry on; if that fails, start clinicplay again and open the link that it prints.";
    this.alarm("lost", isSilent && ("voila" in document.body.dataset
      ? `The program behind this page is not answering.${saved} ${remedy}`
      : `The kernel is busy, or not answering.${saved} If it has stopped, run this cell again.`));
  }

  showSaved(isSaved) {
    const remedy = this.isApp ? " Download your game to keep it, or delete old games on the Home page." : "";
    this.alarm("full", !isSaved && `This browser’s storage is full or switched off, so your latest changes are not saved.${remedy}`);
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
    const element = this.root.querySelector(selector);
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block: element.offsetHeight > innerHeight ? "start" : "nearest" });
  }

  arrive() {
    if (!this.ownsWindow) {
      if (this.trail.length && this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
      return;
    }
    window.scrollTo(0, 0);
    (this.root.querySelector("main [autofocus]") ?? this.root.querySelector("main")).focus({ preventScroll: true });
  }
}

export default {
  render({ model, el }) {
    const life = new AbortController();
    const root = Object.assign(document.createElement("div"), { className: "cp" });
    root.dataset.lmSuppressShortcuts = "true";
    el.classList.add("cp-holder");
    el.append(root);
    new View(model, root, life.signal);
    return () => life.abort();
  },
};
