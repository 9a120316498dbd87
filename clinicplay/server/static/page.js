// The visit has set a cookie, so the token needn't stay on show or travel with a copied address.
history.replaceState(history.state, "", location.pathname + location.hash);

{
  const LOOK_MS = 2000;
  const { base, returns, run } = document.body.dataset;
  // The page may have been cut off half way through this.
  const kernel = () => document.getElementById("jupyter-config-data")?.text.match(/"kernelId": "([\w-]+)"/)?.[1];

  // Voila says goodbye only once it has loaded, and only on an event that phones leave out.
  addEventListener("pagehide", () => kernel() && navigator.sendBeacon(`${base}voila/api/shutdown/${kernel()}`));

  // Voila's goodbye comes as soon as a link is clicked, and a reload would then cancel the visit to the next page.
  let isLeaving = false;
  addEventListener("beforeunload", () => { isLeaving = true; });

  // After a restart of the server, or a phone's long sleep, the page's kernel has gone. So the page starts again,
  // when someone is looking. A kernel that has crashed is still held, and might only crash again.
  async function findTheWayBack() {
    while (!isLeaving) {
      await new Promise((wake) => setTimeout(wake, LOOK_MS));
      const isStarting = document.getElementById("starting") && !document.querySelector("main.interlude");
      const isCutOff = !window.isKernelConnected?.() && (isStarting || returns !== undefined);
      if (!isCutOff || document.hidden) continue;
      const ours = kernel();
      if (!ours && !isStarting) return;
      const asking = fetch(`${base}api/run?kernel=${ours ?? ""}`, { cache: "no-store", signal: AbortSignal.timeout(5 * LOOK_MS) });
      const answer = await asking.catch(() => null);
      const said = answer?.ok && await answer.json().catch(() => null);
      const hasGone = said ? said.run !== run || (ours && !said.isHeld) : answer?.status === 403 && isStarting;
      if (hasGone && !isLeaving) return location.reload();
    }
  }
  findTheWayBack();
}

// A page that comes back from the browser's memory has no kernel.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
