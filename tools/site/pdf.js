// Turns the book's single HTML page into a volume. tools/site/pdf.py fills in the page numbers.
(() => {
  const article = document.querySelector("article");
  const title = document.title;
  const add = (parent, tag, properties) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));

  const front = document.createElement("div");
  const cover = add(front, "div", { id: "pdf-cover" });
  add(cover, "p", { textContent: title });
  add(cover, "p", { textContent: "Regression diagnostics you can run" });
  add(cover, "p", { textContent: document.querySelector(".extra_footer").textContent });

  const contents = add(front, "nav", { id: "pdf-contents" });
  add(contents, "h1", { textContent: "Contents" });

  // Sphinx nests every later page inside the first, one heading level down.
  const starts = article.querySelectorAll("[id^='document-'] + section");
  for (const section of starts) {
    for (const heading of section.querySelectorAll("h2, h3, h4, h5, h6")) {
      if (heading.closest(".cell_output")) continue;
      const raised = document.createElement(`h${heading.tagName[1] - 1}`);
      raised.append(...heading.childNodes);
      heading.replaceWith(raised);
    }
    // The target of links to a chapter must be on the chapter's first page.
    section.prepend(section.previousElementSibling);
  }
  for (const link of article.querySelectorAll(".headerlink")) link.remove();

  // This is the student's edition.
  article.querySelector("[id='document-chapters/instructors']")?.parentElement.remove();
  article.querySelector("#how-to-assign-it")?.remove();

  // The stand-in for a page number takes its room, so that the second printing breaks alike.
  const pageLink = (parent, target, textContent) => {
    add(parent, "a", { href: `#${target.id}`, textContent }).dataset.page = "000";
  };

  // Hints are apart from solutions, so that looking up one does not show the other.
  const chapters = [...article.querySelectorAll("section:has(> h1)")].reverse();
  const parts = { Answer: "Answers to the questions", Hint: "Hints", Solution: "Solutions" };
  for (const [kind, name] of Object.entries(parts)) {
    const back = add(article, "section", { className: "pdf-back" });
    add(back, "h1", { textContent: name });
    let previous, count;
    for (const [index, summary] of article.querySelectorAll("details > summary").entries()) {
      if (summary.textContent !== kind) continue;
      const fold = summary.parentElement;
      const chapter = chapters.find((section) => section.contains(fold));
      const chapterTitle = chapter.querySelector("h1").textContent;
      if (chapter !== previous) {
        add(back, "h2", { textContent: chapterTitle });
        [previous, count] = [chapter, 0];
      }
      const exercise = kind === "Answer" ? null : fold.closest("section").querySelector("h3");
      const [, number = ++count, subject = ""] = exercise?.textContent.match(/^(\d+)\.( .*)/) ?? [];
      const label = `${kind} ${chapterTitle.match(/^\d+\./) ?? ""}${number}`;

      const entry = add(back, "div", { className: "pdf-entry" });
      const heading = add(entry, "p", { id: `pdf-${kind}-${index}`, textContent: label + subject });
      const before = fold.previousElementSibling;
      const pointer = before.matches(".pdf-pointer") ? before : document.createElement("p");
      pointer.className = "pdf-pointer";
      pageLink(pointer, heading, label);
      fold.replaceWith(pointer);
      summary.remove();
      entry.append(...fold.childNodes);
    }
  }

  article.querySelectorAll("h1").forEach((heading, index) => {
    heading.id = `pdf-start-${index}`;
    heading.parentElement.classList.add("pdf-chapter");
    pageLink(contents, heading, heading.textContent);
  });
  article.prepend(front);

  // A link to a file of the site would lead to a server that has since stopped.
  for (const link of article.querySelectorAll("a[href]")) {
    if (link.origin !== location.origin) continue;
    if (link.hash) link.href = link.hash;
    else link.removeAttribute("href");
  }
})();
