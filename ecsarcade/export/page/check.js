// Starts main.js, or says why this browser cannot. Old syntax on purpose: any browser must read it.
(function () {
  var script = document.currentScript;

  function show(trouble) {
    if (document.body.getAttribute("data-state") === "failed") return;
    document.getElementById("trouble-" + trouble).removeAttribute("hidden");
    document.body.setAttribute("data-state", "failed");
  }

  document.body.setAttribute("data-checked", "");
  if (location.protocol === "file:") return show("file");
  if (!window.WebAssembly) return show("webassembly");
  // The runtime needs WebAssembly's exceptions, and the page needs <dialog>.
  if (!WebAssembly.Exception || !window.HTMLDialogElement) return show("old");

  function showIfUnreadable(event) {
    if (event.error instanceof SyntaxError) show("old");
  }

  var main = document.createElement("script");
  main.type = "module";
  main.src = script.src.replace(/check\.js$/, "main.js");
  main.onerror = function () {
    show("failed");
  };
  main.onload = function () {
    removeEventListener("error", showIfUnreadable);
  };
  addEventListener("error", showIfUnreadable);
  document.head.appendChild(main);
})();
