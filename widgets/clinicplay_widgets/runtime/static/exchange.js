// The browser's side of exchange.py. A message waits here until the kernel has handled it, and is sent again if it was lost.

const HEARTBEAT_MS = 3000;
const MISSED_BEATS = 4;
const AFTER_NUDGE_MS = 30;

class Exchange {
  id = Math.random().toString(36).slice(2);
  waiting = new Map();
  count = 0;
  shown = 0;
  silentBeats = 0;

  constructor(model, view, signal) {
    Object.assign(this, { model, view, signal });
    const receive = (reply, buffers) => this.receive(reply, buffers);
    const reconnected = (_, status) => status === "connected" && this.beat();
    const connection = model.widget_manager?.kernel?.connectionStatusChanged;
    const heart = setInterval(() => this.listenForLife(), HEARTBEAT_MS);
    model.on("msg:custom", receive);
    connection?.connect(reconnected);
    signal.addEventListener("abort", () => {
      model.off("msg:custom", receive);
      connection?.disconnect(reconnected);
      clearInterval(heart);
      clearTimeout(this.wake);
      for (const count of this.waiting.keys()) this.settle(count, {});
      this.send({ kind: "bye" });
    });
  }

  // Resolves to the reply; or to {}, if the message was handled but its reply was lost.
  ask(request, buffers = []) {
    if (this.signal.aborted) return Promise.resolve({});
    const message = { ...request, count: ++this.count, storage: this.view.storage?.report() };
    return new Promise((resolve) => {
      this.waiting.set(message.count, { message, buffers, resolve });
      this.showBusy();
      this.send(message, buffers);
    });
  }

  send(message, buffers = []) {
    try {
      this.model.send({ ...message, view: this.id }, undefined, buffers);
    } catch {
      // The kernel is gone, which the heartbeat will say.
    }
  }

  receive(reply, buffers) {
    this.silentBeats = 0;
    this.view.showSilence(false);
    const isOurs = reply.view === this.id;
    if (reply.nudge) this.tickIn(AFTER_NUDGE_MS);
    if (isOurs && reply.store) this.store(reply);
    if (reply.serial > this.shown) this.update(reply);
    if (!isOurs) return;
    if ("checked" in reply) this.mend(reply);
    else if (this.waiting.has(reply.count)) {
      for (const [command, ...values] of reply.commands ?? []) this.view[command](...values);
      this.settle(reply.count, { ...reply, buffers });
    }
  }

  store({ store, serial, count }) {
    const unheard = [...this.waiting.values()].flatMap(({ message }) => (message.count > count ? Object.keys(message.storage.news) : []));
    const outcome = this.view.storage.save(store, serial, unheard);
    if (outcome === "overruled") this.catchUp();
    else if (outcome) this.view.showSaved(outcome === "saved");
  }

  update(update) {
    if (!update.whole && !this.shown) return;
    if (!update.whole && update.serial !== this.shown + 1) return this.catchUp();
    this.shown = update.serial;
    this.view.show(update);
    if (update.wake) this.tickIn(update.wake);
  }

  // The kernel has had all that will ever reach it of our messages up to `checked`, and has answered those up to `handled`.
  mend({ checked, handled, latest }) {
    for (const [count, { message, buffers }] of this.waiting) {
      if (count > checked) break;
      if (count > handled) this.send(message, buffers);
      else this.settle(count, {});
    }
    if (handled && (latest > this.shown || this.view.storage?.isBehind(latest))) this.catchUp();
  }

  catchUp() {
    if (![...this.waiting.values()].some(({ message }) => message.kind === "catch-up")) this.ask({ kind: "catch-up" });
  }

  tickIn(ms) {
    this.wake ??= setTimeout(() => {
      this.wake = null;
      this.ask({ kind: "tick" });
    }, ms);
  }

  settle(count, reply) {
    this.waiting.get(count).resolve(reply);
    this.waiting.delete(count);
    this.showBusy();
  }

  showBusy() {
    this.view.showBusy([...this.waiting.values()].some(({ message }) => ["hello", "go", "act", "catch-up"].includes(message.kind)));
  }

  beat() {
    this.send({ kind: "beat", count: this.count });
  }

  // JupyterLab would show a busy kernel at each beat, so a view that shares its window beats only while it waits.
  listenForLife() {
    if (!this.view.ownsWindow && !this.waiting.size) return;
    if (this.silentBeats++ >= MISSED_BEATS) this.view.showSilence(true);
    this.beat();
  }
}
