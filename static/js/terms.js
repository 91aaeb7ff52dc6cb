// A rule number or an abbreviation is a link to its meaning on the rules page. This shows that meaning in place.
"use strict";

(() => {
  const pages = new Map();
  const dialog = document.createElement("dialog");
  dialog.className = "meaning";
  dialog.innerHTML = `<div aria-live="polite"></div>
    <form method="dialog"><a class="quiet">See it in the rules</a><button autofocus>Close</button></form>`;
  const content = dialog.firstChild;
  const toRules = dialog.querySelector("a");

  async function rulesPage(path) {
    if (!pages.has(path)) {
      const answer = await fetch(path);
      if (!answer.ok) throw new Error(answer.statusText);
      pages.set(path, new DOMParser().parseFromString(await answer.text(), "text/html"));
    }
    return pages.get(path);
  }

  async function meaningOf({ pathname, hash }) {
    try {
      const page = await rulesPage(pathname);
      return page.getElementById(hash.slice(1)).closest("section").cloneNode(true).childNodes;
    } catch {
      return ["The rules could not be loaded. Check your connection, and try again."];
    }
  }

  async function show(link) {
    const { href, textContent } = link;
    toRules.href = href;
    dialog.ariaLabel = textContent;
    content.textContent = "Loading…";
    if (!dialog.isConnected) document.body.append(dialog);
    if (!dialog.open) dialog.showModal();
    // A link inside the last meaning has just gone, and the focus with it.
    dialog.querySelector("button").focus();
    const meaning = await meaningOf(link);
    if (toRules.href === href) content.replaceChildren(...meaning);
  }

  site.on("click", (event) => {
    const link = event.target.closest("a.rule, a.term");
    // The second tap of a double tap lands on the backdrop.
    const isOnBackdrop = event.target === dialog && event.detail < 2;
    if (link && !site.opensElsewhere(event)) {
      event.preventDefault();
      show(link);
    } else if (isOnBackdrop || event.target === toRules) {
      dialog.close();
    }
  });
})();
