// Draws plotly figures once they are in sight and the user pauses, so that they never delay a move.

const PAUSE_MS = 350;
// With typesetMath, a label that names two sums of dollars is taken for a formula, and vanishes.
const PLOT_CONFIG = { displaylogo: false, showSendToCloud: false, responsive: true, typesetMath: false };

function loadScript(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

class Figures {
  boxes = new Set();
  inSight = new Set();

  constructor(root, ask) {
    this.root = root;
    this.ask = ask;
    this.sight = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) this.inSight[isIntersecting ? "add" : "delete"](target);
      this.drawSoon();
    }, { rootMargin: "100px" });
    this.size = new ResizeObserver((entries) => {
      for (const { target } of entries) if (target.data && target.offsetWidth) window.Plotly.Plots.resize(target);
    });
  }

  update() {
    for (const box of this.boxes) {
      if (box.isConnected) continue;
      for (const watcher of [this.sight, this.size]) watcher.unobserve(box);
      for (const set of [this.boxes, this.inSight]) set.delete(box);
      if (box.data) window.Plotly.purge(box);
    }
    for (const box of this.root.querySelectorAll("[data-figure]")) {
      if (this.boxes.has(box)) continue;
      this.boxes.add(box);
      for (const watcher of [this.sight, this.size]) watcher.observe(box);
    }
    if (!this.timer) this.drawSoon();
  }

  // Called at each action too, which puts the drawing off.
  drawSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = null;
      this.drawNext();
    }, PAUSE_MS);
  }

  async drawNext() {
    const box = [...this.inSight].find(({ dataset }) => dataset.drawn !== dataset.version);
    if (!box || this.drawing) return;
    this.drawing = true;
    try {
      await this.loadPlotly();
      const { figure: name, version } = box.dataset;
      const { figure } = await this.ask({ kind: "figure", name });
      if (figure && box.isConnected) {
        const { data, layout } = JSON.parse(figure);
        await window.Plotly.react(box, data, { uirevision: name, ...layout, height: undefined }, PLOT_CONFIG);
      }
      box.dataset.drawn = version;
    } finally {
      this.drawing = false;
    }
    if (!this.timer) this.drawNext();
  }

  // Our server offers the script as a file that the browser keeps. In JupyterLab it comes from the kernel.
  async loadPlotly() {
    if (window.Plotly) return;
    const served = document.body.dataset.plotly;
    await loadScript(served ?? URL.createObjectURL(
      new Blob((await this.ask({ kind: "plotly" })).buffers, { type: "text/javascript" }),
    ));
  }
}
