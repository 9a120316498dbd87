// The visit has set a cookie, so the token needn't stay on show or travel with a copied address.
history.replaceState(history.state, "", location.pathname + location.hash);

// Voila says goodbye only once it has loaded, and only on an event that phones leave out.
addEventListener("pagehide", () => {
  const config = document.getElementById("jupyter-config-data");
  const xsrf = document.cookie.match(/\b_xsrf=([^;]*)/);
  if (!config || !xsrf) return;
  navigator.sendBeacon(`/voila/api/shutdown/${JSON.parse(config.textContent).kernelId}`, new URLSearchParams({ _xsrf: xsrf[1] }));
});

// A page that comes back from the browser's memory has no kernel.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
