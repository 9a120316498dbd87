// A Voila extension that draws a notebook's plotly figures. Plotly's own would load a second copy of plotly, of 5 MB,
// on every page.
{
  const MIME_TYPE = "application/vnd.plotly.v1+json";
  const HEIGHT = 420;
  const CONFIG = { displaylogo: false, showSendToCloud: false, typesetMath: false };
  let modules;

  // The widgets wait on the same promise.
  function loadPlotly() {
    window.clinicplay ??= { actedAt: -Infinity };
    return window.Plotly ?? (window.clinicplay.plotly ??= new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: document.body.dataset.plotly, onload, onerror }));
    }));
  }

  const figureClass = (Widget) => class extends Widget {
    life = new AbortController();
    size = new ResizeObserver(() => this.node.data && this.node.offsetWidth && window.Plotly.Plots.resize(this.node));

    async renderModel(model) {
      const { data, layout = {}, frames, config } = structuredClone(model.data[MIME_TYPE]);
      this.addClass("plotly-figure");
      // The box has the figure's size, so that a narrow screen can shrink it.
      Object.assign(this.node.style, { height: `${layout.height ?? HEIGHT}px`, maxWidth: layout.width ? `${layout.width}px` : "" });
      await loadPlotly();
      if (this.isDisposed) return;
      const fitted = { ...layout, width: undefined, height: undefined, autosize: true };
      const draw = () => window.Plotly.react(this.node, themed(document.body, { data, layout: fitted, frames, config: { ...config, ...CONFIG } }));
      this.life.abort();
      this.life = new AbortController();
      onThemeChange(draw, this.life.signal);
      await draw();
      this.size.observe(this.node);
    }

    dispose() {
      this.life.abort();
      this.size.disconnect();
      if (this.node.data) window.Plotly.purge(this.node);
      super.dispose();
    }
  };

  async function extension() {
    const [lumino] = Object.values(modules["@lumino/widgets"]);
    const Figure = figureClass((await lumino.get())().Widget);
    const rendererFactory = { safe: true, mimeTypes: [MIME_TYPE], createRenderer: () => new Figure() };
    return () => ({ id: "clinicplay:figures", rank: 2, dataType: "json", rendererFactory });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["clinicplay-figures"] = { init: (scope) => { modules = scope; }, get: extension };
}
