// Shows the rules and states that are looked at, from the data that `src/report/html.rs` writes.
// The grammar's names enter the page only as text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const { names, tokenCount, lists } = data;
const midrules = new Set(data.midrules);
const rules = data.rules.map(([lhs, rhs]) => ({ lhs, rhs }));
const states = data.states.map(([symbol, kernel, shifts, gotos, reductions, defaultRule, solved]) =>
  ({ symbol, kernel, shifts: lists[shifts], gotos: lists[gotos], reductions, defaultRule, solved }));
const search = document.getElementById("search");

const rulesOf = names.map(() => []), users = names.map(() => new Set()), statesAfter = names.map(() => []);
rules.forEach(({ lhs, rhs }, id) => {
  rulesOf[lhs].push(id);
  rhs.forEach(symbol => users[symbol].add(lhs));
});
const predecessors = states.map(() => []);
states.forEach((state, id) => {
  if (id > 0) statesAfter[state.symbol].push(id);
  for (const target of state.shifts.concat(state.gotos)) predecessors[target].push(id);
});

// Parts of entries

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  for (const child of children.flat(Infinity)) made.append(child);
  return made;
}
const span = (className, ...children) => element("span", { className }, children);
const link = (href, text) => element("a", { href }, String(text));
const symbolLink = symbol => link(`#symbol-${symbol}`, names[symbol]);
const stateLink = id => link(`#state-${id}`, id);
const ruleLink = id => link(`#rule-${id}`, `rule ${id}`);

// The first few values, and a button for the rest.
function some(values, show) {
  const FEW = 12;
  const part = (from, to) => span("", values.slice(from, to).map((value, index) => [from + index ? ", " : "", show(value)]));
  if (values.length <= FEW + 2) return part(0);
  const more = span("", " ", element("button", { onclick: () => more.replaceWith(part(FEW)) }, `and ${values.length - FEW} more`));
  return [part(0, FEW), more];
}

const linkLine = (label, values, show) =>
  values.length ? element("p", { className: "links" }, label, " ", some(values, show)) : [];

// Its contents are made when it is first opened.
function folded(summary, contents, open = false) {
  const details = element("details", { open }, element("summary", { className: "links" }, summary));
  const fill = () => details.children.length === 1 && details.append(element("div", {}, contents()));
  if (open) fill();
  details.ontoggle = fill;
  return details;
}

function words([rule, dot], show, mark) {
  const shown = rules[rule].rhs.map(show);
  if (dot !== undefined) shown.splice(dot, 0, mark);
  return shown.length ? shown : ["ε"];
}
const itemText = item => `${names[rules[item[0]].lhs]}: ${words(item, symbol => names[symbol], "•").join(" ")}`;
const itemLine = item => element("div", { className: "rule" }, span("number", String(item[0])),
  symbolLink(rules[item[0]].lhs), ":", words(item, symbolLink, span("dot", "•")).map(word => [" ", word]));

// Entries

function nonterminalEntry(symbol, isChosen) {
  const alternatives = rulesOf[symbol].map(id => rules[id].rhs.filter(part => !midrules.has(part)));
  const box = part => railroad.box(names[part], `#symbol-${part}`, part < tokenCount);
  const numbers = rulesOf[symbol];
  return [
    element("h3", {}, symbolLink(symbol)),
    railroad.diagram(symbol, alternatives, box),
    folded(numbers.length === 1 ? "1 rule" : `${numbers.length} rules`, () => numbers.map(id => itemLine([id])), isChosen),
    linkLine("Used by", [...users[symbol]], symbolLink),
    linkLine("Leads to state", statesAfter[symbol], stateLink),
  ];
}

function stateEntry(id) {
  const { kernel, shifts, gotos, reductions, defaultRule, solved } = states[id];
  const row = (heading, cell, className = "") =>
    element("tr", { className }, element("th", { className }, heading), element("td", {}, cell));
  const listRow = (heading, values, show, className) => values.length ? row(heading, some(values, show), className) : [];
  const transition = target => [symbolLink(states[target].symbol), "\u00a0→\u00a0", stateLink(target)];
  const reduction = rule => rules[rule].lhs === tokenCount ? "accept" : ["reduce by ", ruleLink(rule)];
  const reductionRows = ([rule, lookahead, lost]) => {
    const losers = new Set(lists[lost]);
    return [
      listRow(reduction(rule), lists[lookahead].filter(token => !losers.has(token)), symbolLink),
      listRow([ruleLink(rule), " loses on"], lists[lost], symbolLink, "lost"),
    ];
  };
  const solvedRow = ([token, rule, outcome, reason]) =>
    row([ruleLink(rule), " or ", symbolLink(token)], `${outcome} (${reason})`);
  const predicted = gotos.flatMap(target => rulesOf[states[target].symbol]).filter(rule => rules[rule].lhs !== tokenCount);
  const hasConflict = reductions.some(([, , lost]) => lists[lost].length);
  return [
    element("h3", {}, link(`#state-${id}`, `State ${id}`), hasConflict ? span("lost", " has a conflict") : []),
    kernel.map(itemLine),
    predicted.length ? folded(`Predicted items: ${predicted.length}`, () => predicted.map(rule => itemLine([rule, 0]))) : [],
    element("table", {},
      listRow("shift", shifts, transition),
      listRow("error", solved.filter(([, , outcome]) => outcome === "error"), ([token]) => symbolLink(token)),
      reductions.map(reductionRows),
      defaultRule === null ? [] : row("by default", reduction(defaultRule)),
      listRow("go to", gotos, transition)),
    solved.length ? folded(`Settled by precedence: ${solved.length}`, () => element("table", {}, solved.map(solvedRow))) : [],
    linkLine("From state", predecessors[id], stateLink),
  ];
}

// Panes

// A list that grows at its end as it is scrolled, and at its start by a button.
function pane(name, all, entry, searchText) {
  const BATCH = 15;
  const list = document.querySelector(`#${name} .pane`), status = document.querySelector(`#${name} small`);
  const earlier = element("button", {}, "Show earlier"), later = element("button", {}, "Show more");
  let shown, chosen, first, end, texts;
  const entries = (from, to) => shown.slice(from, to).map(id =>
    element("article", { className: id === chosen ? "chosen" : "" }, entry(id, id === chosen)));
  const watcher = new IntersectionObserver(changes => changes.at(-1).isIntersecting && later.onclick(),
    { root: list, rootMargin: "400px" });

  earlier.onclick = () => {
    const to = first;
    first = Math.max(0, first - BATCH);
    earlier.after(...entries(first, to));
    if (first === 0) earlier.remove();
  };
  later.onclick = () => {
    later.before(...entries(end, end += BATCH));
    watcher.disconnect();
    if (end >= shown.length) later.remove(); else watcher.observe(later);
  };
  function show(ids, start) {
    [shown, chosen] = [ids, start];
    first = end = Math.max(0, ids.indexOf(start));
    status.textContent = ids.length === all.length ? "" : `${ids.length} of ${all.length} match`;
    list.replaceChildren(...(first > 0 ? [earlier] : []), later);
    later.onclick();
    list.scrollTop = 0;
  }
  // `best` comes first, whether it matches or not.
  function filter(query, best) {
    texts ??= all.map(id => searchText(id).toLowerCase());
    const matches = all.filter((id, index) => id !== best && texts[index].includes(query));
    show(all.includes(best) ? [best, ...matches] : matches);
  }
  show(all);
  return { all, show, filter };
}

const rulePane = pane("rules", [...names.keys()].slice(tokenCount), nonterminalEntry,
  symbol => rulesOf[symbol].map(id => itemText([id])).join("\n"));
const statePane = pane("states", [...states.keys()], stateEntry, id => states[id].kernel.map(itemText).join("\n"));

search.oninput = () => {
  const query = search.value.trim().replace(/\s+/g, " ").toLowerCase();
  rulePane.filter(query, names.findLastIndex(name => name.toLowerCase() === query));
  statePane.filter(query, /^\d+$/.test(query) ? Number(query) : undefined);
};

function follow() {
  const [, kind, digits] = location.hash.match(/^#(state|symbol|rule)-(\d+)$/) ?? [];
  const id = Number(digits);
  if (kind === "state") {
    statePane.show(statePane.all, id);
  } else if (kind === "symbol" && id < tokenCount) {
    search.value = names[id];
    rulePane.show([...users[id]]);
    statePane.show(statesAfter[id]);
  } else if (kind) {
    rulePane.show(rulePane.all, kind === "rule" ? rules[id]?.lhs : id);
  }
}
addEventListener("hashchange", follow);
// A link to where the page already is changes no hash.
addEventListener("click", event => event.target.closest("a")?.getAttribute("href") === location.hash && follow());
follow();
