// A Voila extension for a served notebook. It says when the page is ready, when a step has failed, and when the
// kernel has gone: left alone, all three would look like a page that is thinking.
{
  const CHECK_MS = 4000;
  const BUSY_AFTER_MS = 500;
  const LOST = "The program behind this page is not answering. " + ("returns" in document.body.dataset
    ? "If clinicplay has stopped, this page carries on once it is started again. If not, reload."
    : "Reload to start again; if that fails, start clinicplay again and open the link that it prints.");

  function alarm(name, text, label, act) {
    document.getElementById(name)?.remove();
    if (!text) return;
    const notice = Object.assign(document.createElement("p"), { id: name, className: "fault", textContent: text });
    notice.append(Object.assign(document.createElement("button"), { textContent: label, onclick: act }));
    document.getElementById("alarms").append(notice);
  }

  function watchForFaults(kernel) {
    // An Output widget that is capturing shows the fault in its own place.
    const capturing = new Set();
    kernel.iopubMessage.connect((_, { header, content }) => {
      const captured = header.msg_type === "comm_msg" ? content.data.state?.msg_id : undefined;
      if (captured !== undefined) capturing[captured ? "add" : "delete"](content.comm_id);
      if (header.msg_type === "error" && !capturing.size) alarm("failed", content.evalue, "OK", () => alarm("failed", null));
    });
  }

  function showWhenBusy(kernel) {
    let timer;
    kernel.statusChanged.connect((_, status) => {
      clearTimeout(timer);
      if (status === "busy") timer = setTimeout(() => document.body.classList.add("busy"), BUSY_AFTER_MS);
      else document.body.classList.remove("busy");
    });
  }

  async function watchForLoss(kernel) {
    for (let misses = 0; ; ) {
      await new Promise((wake) => setTimeout(wake, CHECK_MS));
      const status = await fetch(`${document.body.dataset.base}api/kernels/${kernel.id}`, { cache: "no-store" }).then(({ status }) => status, () => 0);
      misses = status === 200 && kernel.connectionStatus === "connected" ? 0 : misses + 1;
      const isLost = misses > 1 || status === 404;
      if (isLost !== Boolean(document.getElementById("lost"))) alarm("lost", isLost && LOST, "Reload", () => location.reload());
    }
  }

  // The kernel marks the sums of dollars in text and outputs, but a control's label doesn't pass that way.
  function keepSumsInLabels(typesetter) {
    const typeset = typesetter.typeset.bind(typesetter);
    const isOnlySums = (text) => /\$\d/.test(text) && !/\$(?!\s)[^$]*[^\s$]\$(?!\d)/.test(text);
    typesetter.typeset = (element) => (element.matches(".widget-label, .widget-label-basic *, .widget-htmlmath-content") && isOnlySums(element.textContent)) || typeset(element);
  }

  // A notebook's "/#rules" means the app's page, wherever the app is served.
  function keepLinksWithin(base) {
    const mend = () => {
      for (const link of document.querySelectorAll("#rendered_cells a[href^='/']:not([href^='//'])")) {
        if (!link.getAttribute("href").startsWith(base)) link.setAttribute("href", base + link.getAttribute("href").slice(1));
      }
    };
    new MutationObserver(mend).observe(document.body, { subtree: true, childList: true, attributeFilter: ["href"] });
    mend();
  }

  const plugin = {
    id: "clinicplay:notebook",
    autoStart: true,
    activate(voila) {
      if (document.body.dataset.base !== "/") keepLinksWithin(document.body.dataset.base);
      voila.widgetManagerPromise.promise.then(async (manager) => {
        keepSumsInLabels(manager.rendermime.latexTypesetter);
        for (const watch of [watchForFaults, showWhenBusy, watchForLoss]) watch(manager.kernel);
        if (!manager.restoredStatus) await new Promise((done) => manager.restored.connect(done));
        document.getElementById("starting")?.remove();
        document.body.dataset.ready = "true";
        document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
      });
    },
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["clinicplay-notebook"] = { init() {}, get: () => () => plugin };
}
