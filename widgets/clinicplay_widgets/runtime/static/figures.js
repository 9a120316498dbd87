// Draws plotly figures once they are in sight and the user pauses, so that they never delay a move.

const PAUSE_MS = 350;
const BETWEEN_DRAWINGS_MS = 30;
const LEAST_LABEL_SCALE = 0.65;
// Plotly's own margins leave little of a small plot.
const MARGIN = { l: 50, r: 20, t: 50, b: 44 };
const PLOT_CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  modeBarButtonsToRemove: ["select2d", "lasso2d", "zoomIn2d", "zoomOut2d", "autoScale2d"],
  // With it, a label that names two sums of dollars is taken for a formula, and vanishes.
  typesetMath: false,
};
// Each widget has its own copy of this script, so what they all share is kept on the window.
const shared = (window.clinicplay ??= { actedAt: -Infinity });

function putOffDrawing() {
  shared.actedAt = performance.now();
}

const hasWebGL = () => shared.hasWebGL ?? true;

// Making a context is slow, so this is asked only when a plot needs one.
function tryWebGL() {
  shared.hasWebGL ??= Boolean(document.createElement("canvas").getContext("webgl"));
  return shared.hasWebGL;
}

// Plotly shrinks a board to fit its box, but not the names and pawns on it.
function shrinkLabels(data, share) {
  const scale = Math.min(1, Math.max(LEAST_LABEL_SCALE, share));
  for (const part of data.flatMap(({ textfont, marker }) => [textfont, marker])) {
    if (part?.size) part.size = Array.isArray(part.size) ? part.size.map((size) => size * scale) : part.size * scale;
  }
}

function loadScript(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

class Figures {
  boxes = new Set();
  inSight = new Set();

  constructor(root, ask, signal) {
    Object.assign(this, { root, ask, signal });
    this.sight = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) this.inSight[isIntersecting ? "add" : "delete"](target);
      this.drawSoon();
    }, { rootMargin: "100px" });
    this.size = new ResizeObserver((entries) => {
      for (const { target } of entries) if (target.plot?.data && target.offsetWidth) window.Plotly.Plots.resize(target.plot);
    });
    onThemeChange(() => this.boxes.forEach((box) => box.figure && this.show(box)), signal);
    signal.addEventListener("abort", () => this.boxes.forEach((box) => this.drop(box)));
  }

  update() {
    for (const box of this.boxes) if (!this.root.contains(box)) this.drop(box);
    for (const box of this.root.querySelectorAll("[data-figure]")) {
      if (this.boxes.has(box)) continue;
      this.boxes.add(box);
      for (const watcher of [this.sight, this.size]) watcher.observe(box);
    }
    this.drawSoon();
  }

  drop(box) {
    for (const watcher of [this.sight, this.size]) watcher.unobserve(box);
    for (const set of [this.boxes, this.inSight]) set.delete(box);
    this.wipe(box);
  }

  wipe(box) {
    if (box.plot?.data) window.Plotly.purge(box.plot);
    box.plot = box.figure = null;
    box.replaceChildren();
  }

  drawSoon() {
    if (this.timer || this.drawing || this.signal.aborted) return;
    const pause = () => shared.actedAt + PAUSE_MS - performance.now();
    this.timer = setTimeout(() => {
      this.timer = null;
      if (pause() > 0) this.drawSoon();
      else this.drawNext();
    }, Math.max(pause(), BETWEEN_DRAWINGS_MS));
  }

  async drawNext() {
    const box = [...this.inSight].find(({ dataset }) => dataset.drawn !== dataset.version);
    if (!box) return;
    this.drawing = true;
    try {
      if (await this.loadPlotly()) await this.draw(box);
    } finally {
      this.drawing = false;
    }
    this.drawSoon();
  }

  async draw(box) {
    const { figure: name, version } = box.dataset;
    const reply = await this.ask({ kind: "figure", name, webgl: hasWebGL() });
    if (!reply.count || !this.boxes.has(box)) return;
    if (reply.figure) {
      const { data, layout } = JSON.parse(reply.figure);
      // Asked again without WebGL, the kernel sends the flat figure, if it has one.
      if (data.some(({ type }) => /3d|surface|gl$/.test(type)) && hasWebGL() && !tryWebGL()) return;
      await this.plot(box, data, layout).catch((error) => {
        console.warn(error);
        this.wipe(box);
      });
    } else this.wipe(box);
    box.dataset.drawn = version;
  }

  // The box sets the size. A `Plot` with no height in its `layout` takes the figure's.
  async plot(box, data, layout) {
    box.closest(".cp-plot")?.style.setProperty("--figure-height", layout.height ? `${layout.height}px` : "");
    box.toggleAttribute("data-titled", Boolean(layout.title?.text));
    box.plot ??= box.appendChild(document.createElement("div"));
    const margin = { ...MARGIN, ...layout.template?.layout?.margin, ...layout.margin };
    const fitted = { uirevision: box.dataset.figure, ...layout, margin, width: undefined, height: undefined, autosize: true };
    if (layout.meta?.width) shrinkLabels(data, box.clientWidth / layout.meta.width);
    box.figure = { data, layout: fitted };
    await this.show(box);
  }

  show(box) {
    const { data, layout } = themed(box, box.figure);
    box.style.background = layout.paper_bgcolor ?? layout.template?.layout?.paper_bgcolor ?? "";
    return window.Plotly.react(box.plot, data, layout, PLOT_CONFIG);
  }

  // Our server offers the script as a file that the browser keeps. Elsewhere it comes from the kernel, once for all widgets.
  async loadPlotly() {
    shared.plotly ??= (async () => {
      if (window.Plotly) return;
      const served = document.body.dataset.plotly;
      const { buffers } = served ? {} : await this.ask({ kind: "plotly" });
      if (served || buffers) await loadScript(served ?? URL.createObjectURL(new Blob(buffers, { type: "text/javascript" })));
    })().catch(() => new Promise((resolve) => setTimeout(resolve, HEARTBEAT_MS)));
    await shared.plotly;
    if (!window.Plotly) shared.plotly = null;
    return Boolean(window.Plotly);
  }
}
