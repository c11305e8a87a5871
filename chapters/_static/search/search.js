// Ranks the PASSAGES that tools/site/search.py wrote. A term's own section comes first.
(() => {
  const WORD = /[\p{L}\p{N}²'’]+/gu;
  const SPELLINGS = [
    [/['’]/g, ""],
    [/sked/g, "sced"],
    [/(?<=\p{L}{3}[iy])s(?=(e|es|ed|er|ers|ing|ation)\b)/gu, "z"],
    [/(?<=\p{L}{3})our/gu, "or"],
    [/\bcentre/g, "center"],
    [/\b(non|auto)[- ]/g, "$1"],
    [/\bq[- ]q\b/g, "qq"],
    [/\br(\^?2\b|²)/g, "r squared"],
    [/\bpvalue/g, "p value"],
    [/\bline[- ]up/g, "lineup"],
  ];
  const FILLER = new Set(["a", "an", "the", "what", "is", "are", "of", "how", "do", "i", "to"]);
  const SHOWN = 30;

  // Porter's stemmer would make "studentized" the same word as "students".
  const stem = (word) => word.replace(/(?<=.{3})(ies|ity|ing|es|ed|(?<!s)s|e|y)$/, "");
  function stems(text) {
    const spelt = SPELLINGS.reduce((so, [from, to]) => so.replace(from, to), text.toLowerCase());
    return (spelt.match(WORD) ?? []).filter((word) => !FILLER.has(word)).map(stem);
  }

  const query = (new URLSearchParams(location.search).get("q") ?? "").trim();
  const wanted = stems(query);
  const matches = (word, part) => (part.length > 3 ? word?.startsWith(part) : word === part);
  const phrases = (words) => words.filter((_, i) => wanted.every((part, k) => matches(words[i + k], part))).length;
  const holds = (text) => phrases(stems(text)) > 0;
  const equals = (text) => stems(text).join() === wanted.join();
  const found = (words) => wanted.filter((part) => words.some((word) => matches(word, part))).length;

  function score({ heading, page, terms, bold, paragraphs, code, aside }) {
    const words = stems([heading, ...terms, ...paragraphs, ...code].join(" "));
    if (found(words) < wanted.length) return 0;
    // In falling order, so that each sign of teaching outweighs all those after it.
    const signs = [
      query.includes("_") && heading === query,
      terms.some(equals),
      terms.some(holds),
      !aside && equals(heading),
      !aside && bold.some(equals),
      !aside && holds(heading),
      !aside && bold.some(holds),
      phrases(words) > 0,
      !aside,
      holds(page),
    ];
    return signs.reduce((sum, sign) => 2 * sum + sign, 0) + 1 - 1 / (2 + phrases(words));
  }

  function snippet({ heading, paragraphs, code, bold }) {
    const inProse = found(stems([heading, ...paragraphs].join(" "))) > 0;
    const texts = inProse ? paragraphs : code;
    const defined = bold.find(holds);
    const worth = (text) => found(stems(text)) + holds(text) + (defined ? text.includes(defined) : 0);
    const best = texts.reduce((a, b) => (worth(b) > worth(a) ? b : a), texts[0] ?? "");
    const words = best.split(" ");
    const isHit = words.some(holds) ? holds : (word) => found(stems(word)) > 0;
    const start = words.length > 50 ? Math.max(0, words.findIndex(isHit) - 15) : 0;
    const shown = words.slice(start, start + 50).flatMap((word) => [isHit(word) ? make("mark", word) : word, " "]);
    return [start ? "… " : "", ...shown, start + 50 < words.length ? "…" : ""];
  }

  function make(tag, ...content) {
    const element = document.createElement(tag);
    element.append(...content);
    return element;
  }

  const field = document.querySelector(".bd-search-container input");
  field.value = query;
  if (!query) return field.focus();
  const hits = (wanted.length ? PASSAGES : [])
    .map((passage) => ({ passage, score: score(passage) }))
    .filter((hit) => hit.score)
    .sort((a, b) => b.score - a.score);
  for (const { passage } of hits.slice(0, SHOWN)) {
    const link = Object.assign(make("a", passage.heading), { href: passage.address });
    const hit = make("li", link, make("small", passage.page), make("p", ...snippet(passage)));
    document.querySelector("#search-hits").append(hit);
  }
  document.querySelector("#search-count").textContent = hits.length
    ? `Passages found: ${hits.length}.${hits.length > SHOWN ? ` These are the best ${SHOWN}.` : ""}`
    : "Nothing was found. Try fewer words, or look in the glossary.";
})();
