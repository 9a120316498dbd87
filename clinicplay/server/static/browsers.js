// Runs before Voila does, and is written in old JavaScript so that any browser can run it.
(function () {
  // The pages' CSS is nested, and needs :has() and container queries.
  function readsOurStyles() {
    try {
      var sheet = new CSSStyleSheet();
      sheet.replaceSync("main { p { color: red } }");
      return sheet.cssRules[0].cssRules.length === 1 && CSS.supports("selector(:has(p))") && CSS.supports("container-type: size");
    } catch (error) {
      return false;
    }
  }

  if (!readsOurStyles()) {
    var starting = document.getElementById("starting");
    starting.id = "too-old";
    starting.innerHTML = "<h1>This browser is too old for clinicplay</h1><p>It needs Safari 17.2 (iOS 17.2), "
      + "Chrome or Edge 120, Firefox 121, or a later one. Update this browser, or open the link in another.</p>";
    window.stop();
    return;
  }

  // anywidget uses these two, which came with Safari 17.4 and Firefox 124.
  Promise.withResolvers = Promise.withResolvers || function () {
    var parts = {};
    parts.promise = new this(function (resolve, reject) {
      parts.resolve = resolve;
      parts.reject = reject;
    });
    return parts;
  };

  AbortSignal.any = AbortSignal.any || function (signals) {
    var any = new AbortController();
    Array.from(signals).forEach(function (signal) {
      if (signal.aborted) any.abort(signal.reason);
      else signal.addEventListener("abort", function () { any.abort(signal.reason); }, { signal: any.signal });
    });
    return any.signal;
  };
})();
