// Takes the place of Material's script on a page that starts Python. It keeps to the JavaScript of 2015.
// On a return visit, the two would share the processor. So search and instant links wait for an answer.
{
  const { src } = document.currentScript.dataset;
  const [AFTER_ANSWER, LONGEST] = [100, 2000]; // milliseconds
  const { controller } = navigator.serviceWorker || {};

  const whenWanted = (start) => {
    setTimeout(start, LONGEST);
    earlyWorker.addEventListener("message", ({ data }) => data.ready || setTimeout(start, AFTER_ANSWER));
    const header = document.querySelector(".md-header");
    for (const type of ["pointerdown", "focusin"]) header.addEventListener(type, start);
    if (/[?&][hq]=/.test(location.search)) start();
  };
  const load = (onload) =>
    document.body.append(Object.assign(document.createElement("script"), { src, onload }));

  if (controller && window.earlyWorker) {
    // Material waits for this event, which has passed. It then replaces the two stand-ins below.
    const started = new Promise(whenWanted)
      .then(() => new Promise(load))
      .then(() => document.dispatchEvent(new Event("DOMContentLoaded")));
    for (const name of ["document$", "location$"]) {
      window[name] = { subscribe: (listener) => started.then(() => window[name].subscribe(listener)) };
    }
    document.documentElement.classList.replace("no-js", "js");
  } else {
    document.write(`<script src="${src}"></script>`);
  }
}
