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

  function quiz(root, { slots, count }) {
    const [progress, verdict, next] = [".progress", ".verdict", ".next"].map((name) =>
      root.querySelector(name),
    );
    const choices = [...root.querySelectorAll("button[value]")];
    const { noun, shuffled } = progress.dataset;
    let order, done, score;
    const start = () => {
      order = [];
      for (let index = 0; index < count; index++) {
        const place = shuffled === undefined ? index : Math.floor(Math.random() * (index + 1));
        order.splice(place, 0, index);
      }
      done = score = 0;
    };
    const ask = () => {
      if (done === count) start();
      show(root, slots, order[done]);
      progress.textContent = `${noun} ${done + 1} of ${count}`;
      verdict.textContent = "";
      next.hidden = true;
      for (const choice of choices) Object.assign(choice, { className: "", ariaDisabled: false });
    };
    const mark = ({ currentTarget: picked }) => {
      if (!next.hidden) return;
      const index = order[done++];
      const answer = choices.find((choice) => choice.value === slots.answer[index]);
      for (const choice of choices) choice.ariaDisabled = true;
      picked.className = "wrong";
      answer.className = "right";
      score += picked === answer;
      const opening = picked === answer ? "Correct" : "Not correct. The answer";
      verdict.innerHTML = `<b></b> <span></span> <i>Your score: ${score} of ${done}.</i>`;
      verdict.children[0].textContent = `${opening}: ${answer.value.toLowerCase()}.`;
      verdict.children[1].textContent = slots.reason[index];
      next.textContent = done < count ? `Next ${noun.toLowerCase()}` : "Start again";
      next.hidden = false;
    };
    for (const choice of choices) choice.onclick = mark;
    next.onclick = () => {
      ask();
      progress.focus();
    };
    start();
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
