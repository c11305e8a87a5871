// Shows the states that Python computed. There are no statistics here.
(() => {
  function show(root, slots, index) {
    for (const element of root.querySelectorAll("[data-slot]")) {
      const text = slots[element.dataset.slot]?.[index];
      if (text === undefined) continue;
      if (element.tagName === "path") element.setAttribute("d", text);
      else if (element.tagName !== "TBODY") element.textContent = text;
      else text.flat().forEach((cell, i) => (element.querySelectorAll("th, td")[i].textContent = cell));
    }
  }

  function slide(root, { slots }) {
    const sliders = [...root.querySelectorAll("input")];
    const handle = root.querySelector(".handle");
    const update = () => {
      let index = 0;
      for (const slider of sliders) {
        const stops = slider.dataset.stops.split("|");
        slider.setAttribute("aria-valuetext", stops[slider.value]);
        slider.closest("label").querySelector("b").textContent = stops[slider.value];
        index = index * stops.length + slider.valueAsNumber;
      }
      show(root, slots, index);
      if (handle) {
        const [across, up] = sliders.map((slider) => (100 * slider.value) / slider.max);
        Object.assign(handle.style, { left: `${across}%`, top: `${100 - up}%` });
        const place = sliders.map((slider) => slider.getAttribute("aria-valuetext"));
        handle.ariaLabel = `Your point, at ${place.join(", ")}. The arrow keys move it.`;
      }
    };
    root.addEventListener("input", update);
    if (handle) drag(handle, sliders, update);
    update();
  }

  // The sliders hold the point's place, and snap and limit whatever they are given.
  function drag(handle, [x, y], update) {
    const field = handle.parentElement;
    const move = (event) => {
      const box = field.getBoundingClientRect();
      x.value = (x.max * (event.clientX - box.left)) / box.width;
      y.value = (y.max * (box.bottom - event.clientY)) / box.height;
      update();
    };
    field.onpointerdown = (event) => {
      // A finger anywhere but on the point may be scrolling the page.
      if (event.button || (event.pointerType === "touch" && event.target !== handle)) return;
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
      handle.focus({ preventScroll: true, focusVisible: false });
      move(event);
    };
    handle.onpointermove = (event) => handle.hasPointerCapture(event.pointerId) && move(event);
    field.onclick = (event) => event.target === field && move(event);
    handle.onkeydown = (event) => {
      const moves = { ArrowLeft: [x, -1], ArrowRight: [x, 1], ArrowDown: [y, -1], ArrowUp: [y, 1] };
      if (!(event.key in moves)) return;
      event.preventDefault();
      const [slider, step] = moves[event.key];
      slider.valueAsNumber += step;
      update();
    };
  }

  function quiz(root, { slots }) {
    const names = ["select", ".progress", ".verdict", ".next", ".results", ".again", ".reset"];
    const [levels, progress, verdict, next, results, again, reset] = names.map((name) => root.querySelector(name));
    const choices = [...root.querySelectorAll("button[value]")];
    const { noun, key } = progress.dataset;
    const listed = (name, index) => slots[name]?.[index].split("|") ?? [];
    const inLevel = (level) => [...slots.level.keys()].filter((index) => slots.level[index] === level);
    const waiting = (level) => inLevel(level).filter((index) => !saved.picks[index]);
    const right = (index) => listed("answer", index).every((answer) => saved.picks[index]?.includes(answer));
    const close = (index) => saved.picks[index].some((pick) => listed("partly", index).includes(pick));
    const missed = () => Object.keys(saved.picks).filter((index) => !right(index));
    const fresh = () => ({ level: slots.level[0], picks: {}, queue: [] });
    const saved = fresh();
    let current;
    // Where the browser refuses storage, progress lasts until the page is closed.
    try { Object.assign(saved, JSON.parse(localStorage.getItem(key))); } catch {}
    const report = () => {
      try { localStorage.setItem(key, JSON.stringify(saved)); } catch {}
      again.textContent = `Try the missed ${noun.toLowerCase()}s again (${missed().length})`;
      again.disabled = !missed().length;
      for (const { cells: [name, ...counts] } of results.querySelectorAll("tbody tr")) {
        const trouble = name.textContent, tally = [0, 0, 0];
        for (const [index, picks] of Object.entries(saved.picks)) {
          if (listed("answer", index).includes(trouble)) tally[picks.includes(trouble) ? 0 : close(index) ? 1 : 2]++;
        }
        counts.forEach((cell, place) => (cell.textContent = tally[place]));
        // Borrow the link in the page's own table, which the book or JupyterLab has resolved.
        const link = [...document.querySelectorAll("tr a")].find((a) => a.closest("tr").cells[0].textContent === trouble);
        if (link) Object.assign(name.firstChild, { href: link.href, onclick: () => (link.click(), false) });
      }
    };
    const ask = () => {
      const [all, left] = [inLevel(saved.level), waiting(saved.level)];
      const pool = saved.queue.length ? saved.queue : left.length ? left : all;
      current = pool[Math.floor(Math.random() * pool.length)];
      show(root, slots, current);
      progress.textContent = pool === saved.queue ? `Missed ${noun.toLowerCase()}s: ${pool.length} to go`
        : pool === left ? `${noun} ${all.length - left.length + 1} of ${all.length}` : `Revision: all ${all.length} are done`;
      [levels.value, verdict.textContent, next.hidden] = [saved.level, "", true];
      for (const choice of choices) Object.assign(choice, { className: "", ariaDisabled: false, ariaPressed: false });
      report();
    };
    const mark = ({ currentTarget: button }) => {
      if (!next.hidden) return;
      button.ariaPressed = button.ariaPressed !== "true";
      const picked = choices.filter((choice) => choice.ariaPressed === "true");
      const answers = listed("answer", current), wrong = picked.filter(({ value }) => !answers.includes(value));
      if (picked.length < answers.length) return;
      const first = !saved.picks[current];
      saved.picks[current] = picked.map(({ value }) => value);
      saved.queue = saved.queue.filter((index) => index !== current);
      for (const choice of wrong) choice.className = listed("partly", current).includes(choice.value) ? "partly" : "wrong";
      for (const choice of choices) choice.ariaDisabled = true;
      for (const choice of choices) choice.classList.toggle("right", answers.includes(choice.value));
      const partly = wrong.length < picked.length || close(current);
      const level = inLevel(slots.level[current]).filter((index) => saved.picks[index]);
      verdict.innerHTML = "<b></b> <span></span> <b class=line></b> <span></span> <i class=line></i>";
      [
        wrong.length ? (partly ? "Partly right." : "Not correct.") : "Correct.",
        wrong.map(({ value, dataset }) => slots[`reply ${value}`]?.[current] || dataset.reply).join(" "),
        `The answer: ${answers.join(", and ").toLowerCase()}.`,
        slots.reason[current],
        `${slots.level[current]}: ${level.filter(right).length} right out of ${level.length}.`,
      ].forEach((text, place) => (verdict.children[place].textContent = text));
      next.textContent = `Next ${noun.toLowerCase()}`;
      if (first && !waiting(saved.level).length) {
        const unfinished = slots.level.find((_, index) => !saved.picks[index]);
        if (unfinished) [saved.level, next.textContent] = [unfinished, `Next: ${unfinished}`];
        results.open = true;
      }
      next.hidden = false;
      report();
      next.scrollIntoView({ block: "nearest", behavior: "instant" });
    };
    const turn = (change) => () => {
      Object.assign(saved, change());
      ask();
      progress.focus({ preventScroll: true });
      progress.scrollIntoView({ block: "nearest", behavior: "instant" });
    };
    for (const choice of choices) choice.onclick = mark;
    next.onclick = turn(() => ({}));
    again.onclick = turn(() => ({ queue: missed() }));
    reset.onclick = turn(fresh);
    levels.onchange = () => (Object.assign(saved, { level: levels.value, queue: [] }), ask());
    results.ontoggle = report;
    ask();
  }

  // The book marks its theme on <html>, and JupyterLab on <body>.
  function followTheme(live) {
    const [html, body] = [document.documentElement, document.body];
    const match = () =>
      live.classList.toggle("dark", html.dataset.theme === "dark" || body.dataset.jpThemeLight === "false");
    const observer = new MutationObserver(match);
    observer.observe(html, { attributeFilter: ["data-theme"] });
    observer.observe(body, { attributeFilter: ["data-jp-theme-light"] });
    match();
  }

  for (const source of document.querySelectorAll(".explorer > script")) {
    if (source.parentElement.shadowRoot) continue;
    const data = JSON.parse(source.textContent);
    const root = source.parentElement.attachShadow({ mode: "open" });
    root.innerHTML = data.html;
    followTheme(root.querySelector(".live"));
    (data.slots.answer ? quiz : slide)(root, data);
  }
})();
