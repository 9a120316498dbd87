// A Voila extension that lifts two time limits of 2 s, which a slow phone or a busy computer overruns.
// Either would leave the page on its starting notice for good.
{
  const PATIENCE_MS = 120_000;

  // anywidget gives up on a widget whose script is slow to load.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(Math.max(ms, PATIENCE_MS));

  // ipywidgets looks for a model now and then, and misses one that comes after its last look.
  function lookAgain(manager) {
    const look = manager.get_model.bind(manager);
    manager.get_model = (id) => look(id).catch((error) => (manager.has_model(id) ? look(id) : Promise.reject(error)));
  }

  const plugin = {
    id: "clinicplay:patience",
    autoStart: true,
    activate(voila) {
      voila.widgetManagerPromise.promise.then((manager) => {
        lookAgain(manager);
        // For page.js, which runs outside Voila.
        window.isKernelConnected = () => manager.kernel.connectionStatus === "connected";
      });
    },
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["clinicplay-patience"] = { init() {}, get: () => () => plugin };
}
