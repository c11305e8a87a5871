// Nothing scrolls sideways. What is too wide shrinks, and what is then small can be enlarged.
(() => {
  // Below this share of its size, a table or a figure's labels are hard to read.
  const LEGIBLE = 0.8;
  // A row of more lines than this is prose, squeezed into a narrow column.
  const MOST_LINES = 10;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function enlarge(thing) {
    const dialog = make("dialog", { id: "enlarged", ariaLabel: "Enlarged" });
    const view = make("div", { tabIndex: 0 });
    view.append(thing.cloneNode(true));
    view.firstChild.style.zoom = "";
    dialog.append(make("button", { textContent: "Close", onclick: () => dialog.close() }), view);
    dialog.onclose = () => dialog.remove();
    document.body.append(dialog);
    dialog.showModal();
  }

  const buttons = new Map();
  function offerEnlarging(thing, box, wanted) {
    if (wanted && !buttons.has(thing)) {
      const button = make("button", { className: "enlarge", textContent: "Enlarge" });
      button.onclick = () => enlarge(thing);
      if (thing.matches("img")) thing.onclick = () => button.hidden || button.click();
      buttons.set(thing, button);
      (thing.matches("img") ? thing : box).after(button);
    }
    if (buttons.has(thing)) buttons.get(thing).hidden = !wanted;
  }

  // Each row becomes a short list, in which each value has its column's name.
  function stack(table) {
    const names = table.tHead.rows[0].cells;
    for (const row of table.tBodies[0].rows) {
      [...row.cells].forEach((cell, i) => (cell.dataset.column = names[i]?.textContent ?? ""));
    }
    table.classList.add("stacked");
  }

  function squeezed(table) {
    const tallest = Math.max(...[...table.rows].map((row) => row.offsetHeight));
    return innerWidth < 600 && tallest > MOST_LINES * parseFloat(getComputedStyle(table).lineHeight);
  }

  function fit(thing, box) {
    if (!box.clientWidth) return;
    if (thing.matches("img")) {
      const width = thing.getAttribute("width") ?? thing.naturalWidth;
      return offerEnlarging(thing, box, box.clientWidth < LEGIBLE * width);
    }
    thing.style.zoom = "";
    thing.classList.remove("stacked");

    if (thing.tHead && (box.clientWidth < LEGIBLE * box.scrollWidth || squeezed(thing))) stack(thing);
    let zoom = 1;
    // Borders and glyphs round to whole pixels, so one step may not be enough.
    for (let step = 0; step < 5 && box.scrollWidth > box.clientWidth; step++) {
      zoom *= box.clientWidth / box.scrollWidth - 0.01;
      thing.style.zoom = zoom;
    }
    offerEnlarging(thing, box, zoom < LEGIBLE);
  }

  const watched = new Map();
  const widths = new Map();
  const observer = new ResizeObserver((entries) => {
    for (const { target: box } of entries) {
      if (widths.get(box) === box.clientWidth) continue;
      widths.set(box, box.clientWidth);
      requestAnimationFrame(() => watched.get(box).forEach((thing) => fit(thing, box)));
    }
  });
  function watch(selector) {
    for (const thing of document.querySelectorAll(`article :is(${selector})`)) {
      const box = thing.closest(".output.text_html, div.math") ?? thing.parentElement;
      if (!thing.matches("img")) thing.classList.add("fitted");
      watched.set(box, [...(watched.get(box) ?? []), thing]);
      observer.observe(box);
    }
  }

  // In Python, a wrapped line that started at the margin would seem to end its block.
  for (const block of document.querySelectorAll("article :is(.highlight-ipython3, .highlight-python) pre")) {
    const lines = block.innerHTML.split(/^/m).map((innerHTML) => {
      const line = make("span", { className: "code-line", innerHTML });
      line.style.setProperty("--indent", line.textContent.match(/^ */)[0].length);
      return line;
    });
    block.replaceChildren(...lines);
  }

  // A printed Table, or statsmodels' summary with its long rules, is ruined by wrapping.
  for (const block of document.querySelectorAll("article :is(.output, .highlight-text) pre")) {
    if (/^[=-]{40,}$| \| .*\n.* \| /m.test(block.textContent)) block.classList.add("in-columns");
  }
  watch("table, pre.in-columns, .cell_output > img, details > p > img");
  document.fonts.addEventListener("loadingdone", () => {
    watched.forEach((things, box) => things.forEach((thing) => fit(thing, box)));
  });
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    watch("div.math mjx-container");
  });
})();
