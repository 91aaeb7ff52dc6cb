// While a sheet is being read or applied, show that it is, and for how long.
(() => {
  if (window.sheetProgress) return;
  window.sheetProgress = true;
  let timer;
  function stop() {
    clearInterval(timer);
    document.querySelectorAll("[data-progress]").forEach((each) => { each.hidden = true; });
  }
  function start(form) {
    const progress = form?.querySelector("[data-progress]");
    if (!progress) return;
    stop();
    const text = progress.querySelector("[data-doing]"), began = Date.now();
    timer = setInterval(() => {
      const seconds = Math.floor((Date.now() - began) / 1000);
      progress.hidden = false;
      text.textContent = `${text.dataset.doing}…${seconds ? ` ${seconds} s` : ""}`;
    }, 400);
  }
  addEventListener("submit", ({ target, submitter }) => { if (!submitter?.matches("[data-download]")) start(target); });
  addEventListener("htmx:beforeSend", ({ target }) => start(target.closest("form")));
  addEventListener("htmx:afterRequest", stop);
  addEventListener("pageshow", stop);
  addEventListener("change", ({ target }) => {
    if (!target.dataset.most) return;
    target.setCustomValidity(target.files[0]?.size > target.dataset.most ? "This file is past the limit of 10 MB." : "");
    target.reportValidity();
  });
})();
