// Runs before Voila does, and is written in old JavaScript so that any browser can run it.
(function () {
  // Of all that the pages use, these came last: the first to Chrome and Safari, and anywidget's second to Firefox.
  if (window.CSS && CSS.supports("color: light-dark(red, blue)") && AbortSignal.any) return;
  var starting = document.getElementById("starting");
  starting.id = "too-old";
  starting.innerHTML = "<h1>This browser is too old for clinicplay</h1><p>It needs Safari 17.5 (iOS 17.5), "
    + "Chrome or Edge 123, Firefox 124, or a later one. Update this browser, or open the link in another.</p>";
  window.stop();
})();
