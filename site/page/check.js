// Says why the site can't start, where boot.js can't: in an old browser, or if it fails to arrive.
// It isn't a module, and uses only syntax that old browsers can read.

(function () {
  const NEEDED = "Chrome or Edge 111, Firefox 121, or Safari 16.4 (iOS 16.4 on an iPhone or iPad), or any later version";

  /**
   * @param {string} text
   * @param {boolean} canRetry
   * @param {string} [detail] The browser's own words for the error.
   */
  function stop(text, canRetry, detail) {
    if (document.documentElement.hasAttribute("data-stopped")) return;
    document.documentElement.setAttribute("data-stopped", "");
    function show() {
      const message = document.createElement("p");
      message.id = "loading";
      message.setAttribute("role", "alert");
      message.textContent = text;
      // An installed site has no reload button.
      if (canRetry) {
        const retry = message.appendChild(document.createElement("button"));
        retry.textContent = "Try again";
        retry.onclick = function () {
          location.reload();
        };
      }
      if (detail) message.appendChild(document.createElement("small")).textContent = detail;
      document.body.textContent = "";
      document.body.appendChild(message);
    }
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", show);
    else show();
  }

  // These are the newest features that the site needs of Chrome, Firefox and Safari, in that order.
  const isRecent =
    window.CSS &&
    CSS.supports("color", "color-mix(in srgb, red, blue)") &&
    CSS.supports("selector(:has(a))") &&
    "adoptedStyleSheets" in document;
  if (!isRecent) stop("This browser is too old for destrier, which needs " + NEEDED + ".", false);
  else if (!window.WebAssembly) stop("destrier needs WebAssembly, which is turned off in this browser. Allow it for this site, or use another browser.", true);

  // A script's failure to load doesn't bubble. boot.js reports its own failures here too.
  window.addEventListener("error", function (event) {
    if (!document.documentElement.hasAttribute("data-loading")) return;
    if (!event.error && !(event.target instanceof HTMLScriptElement)) return;
    event.preventDefault();
    const text = "destrier couldn't start. Part of it may not have downloaded, so check your connection. Your saved fights are not affected.";
    stop(text, true, event.error && event.error.message);
  }, true);
})();
