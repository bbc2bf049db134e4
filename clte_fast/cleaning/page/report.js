"use strict";

// Counts come in 101 bins: bin k holds the scores from k/100 up to (k + 1)/100.
const data = JSON.parse(document.getElementById("data").textContent);
const PLOT = { left: 44, right: 526, top: 8, bottom: 168 };
const WORST_SHOWN = 8;
const BORDERLINE_SHOWN = 6;

const byId = (id) => document.getElementById(id);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const number = (count) => count.toLocaleString("en");
const compact = (count) => count.toLocaleString("en", { notation: "compact" });
const percent = (part, whole) => `${(whole ? (100 * part) / whole : 0).toFixed(1)}%`;
const across = (share) => PLOT.left + share * (PLOT.right - PLOT.left);
const up = (share) => PLOT.bottom - share * (PLOT.bottom - PLOT.top);
const threshold = () => Math.round(byId("threshold").value * 100);
const binOf = (pair) => Math.floor(Math.round(pair.score * 10000) / 100);

// Strings among the children become text nodes, never markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("histogram").namespaceURI, tag), attributes, children);

// Charts

function axes(xTicks, yTicks) {
  const { left, right, bottom } = PLOT;
  return [
    ...yTicks.flatMap(([share, name]) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: up(share), y2: up(share) }),
      svg("text", { x: left - 6, y: up(share) + 4, "text-anchor": "end" }, name),
    ]),
    ...xTicks.map(([share, name]) =>
      svg("text", { x: across(share), y: bottom + 16, "text-anchor": "middle" }, name),
    ),
  ];
}

function bar(kind, from, to, share, ...children) {
  const width = across(to) - across(from);
  const height = share && Math.max(1, PLOT.bottom - up(share));
  const box = { x: across(from), y: PLOT.bottom - height, width: width * (kind === "zone" ? 1 : 0.85), height };
  return svg("rect", { class: kind, ...box }, ...children);
}

const zone = (from, to, caption) => bar("zone", from, to, 1, svg("title", {}, caption));

// Round numbers from 0 up to `most`.
function ticks(most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 5)));
  const step = power * [1, 2, 5, 10].find((factor) => most / (power * factor) <= 6);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, k) => k * step);
}

function drawHistogram(cut) {
  // A score of exactly 1 is drawn with the bin below it.
  const counts = [...data.counts.slice(0, 99), sum(data.counts.slice(99))];
  const most = Math.max(1, ...counts);
  const logarithmic = byId("logarithmic").checked;
  const height = (count) => (logarithmic ? count && Math.log(2 * count) / Math.log(2 * most) : count / most);
  const levels = logarithmic ? Array.from(String(most), (_, power) => 10 ** power) : ticks(most);
  byId("histogram").replaceChildren(
    ...axes(
      [0, 0.2, 0.4, 0.6, 0.8, 1].map((score) => [score, score.toFixed(1)]),
      [[0, ""], ...levels.map((level) => [height(level), compact(level)])],
    ),
    ...counts.flatMap((count, k) => [
      bar(k < cut ? "bad" : "good", k / 100, (k + 1) / 100, height(count)),
      zone(k / 100, (k + 1) / 100, `${(k / 100).toFixed(2)} to ${((k + 1) / 100).toFixed(2)}: ${number(count)} pairs`),
    ]),
    svg("line", { class: "cut", x1: across(cut / 100), x2: across(cut / 100), y1: 0, y2: PLOT.bottom }),
  );
}

function drawPositions(cut) {
  const stretches = data.positions.map((bins, k) => {
    const first = k * data.stretch;
    const size = sum(bins);
    return {
      first,
      size,
      from: first / data.size,
      to: (first + size) / data.size,
      dropped: sum(bins.slice(0, cut)),
      mean: sum(bins.map((count, bin) => count * Math.min(1, (bin + 0.5) / 100))) / size,
    };
  });
  const points = stretches.map(({ from, to, mean }) => `${across((from + to) / 2)},${up(mean)}`);
  byId("positions").replaceChildren(
    ...axes(
      ticks(data.size).map((row) => [row / (data.size || 1), compact(row)]),
      [0, 0.25, 0.5, 0.75, 1].map((share) => [share, share.toFixed(2)]),
    ),
    ...stretches.map(({ from, to, dropped, size }) => bar("bad", from, to, dropped / size)),
    svg("polyline", { class: "mean", points: points.join(" ") }),
    ...stretches.map(({ from, to, first, size, dropped, mean }) =>
      zone(
        from,
        to,
        `Pairs ${number(first + 1)}–${number(first + size)}: ` +
          `mean score ${mean.toFixed(2)}, ${percent(dropped, size)} dropped`,
      ),
    ),
  );
}

// Pairs

// Offsets count code points, and JavaScript's strings do not.
function drawSide({ text, cut, tokens, spans }) {
  const characters = Array.from(text);
  const node = html("p", { class: cut ? "side cut" : "side", dir: "auto" });
  const words = [];
  let done = 0;
  const upTo = (end) => characters.slice(done, (done = Math.max(done, end))).join("");
  const fillUpTo = (parent, end) => {
    while (words.length < tokens.length && tokens[words.length][1] <= end) {
      const [start, stop] = tokens[words.length];
      parent.append(upTo(start));
      words.push(parent.appendChild(html("span", { class: "word" }, upTo(stop))));
    }
    if (done < end) parent.append(upTo(end));
  };
  for (const [start, end] of spans) {
    fillUpTo(node, start);
    fillUpTo(node.appendChild(html("mark", {})), end);
  }
  fillUpTo(node, characters.length);
  return { node, words };
}

function drawPair(pair, cut) {
  const [source, target] = pair.sides.map(drawSide);
  const threads = svg("svg", {});
  const about = html(
    "div",
    { class: "about", title: pair.label },
    html("b", { class: binOf(pair) < cut ? "bad" : "good" }, pair.score.toFixed(4)),
    html("span", {}, pair.reason || pair.label),
    html("span", {}, `pair ${number(pair.number)}`),
  );
  const node = html("div", { class: "pair" }, about, source.node, target.node, threads);

  function showLinks(links, pointedAt) {
    const frame = node.getBoundingClientRect();
    const anchor = (word, edge) => {
      const box = word.getBoundingClientRect();
      return [box.left + box.width / 2 - frame.left, box[edge] - frame.top];
    };
    for (const word of node.querySelectorAll(".word.lit")) word.classList.remove("lit");
    const paths = links.map(([i, j]) => {
      const ends = [source.words[i], target.words[j]];
      const lit = ends.includes(pointedAt);
      if (lit) for (const word of ends) word.classList.add("lit");
      const [[x1, y1], [x2, y2]] = [anchor(ends[0], "bottom"), anchor(ends[1], "top")];
      return svg("path", { class: lit ? "lit" : "", d: `M${x1},${y1} L${x2},${y2}` });
    });
    threads.replaceChildren(...paths);
  }
  node.addEventListener("mouseover", (event) => showLinks(pair.links, event.target));
  node.addEventListener("mouseleave", () => showLinks([]));
  return node;
}

function drawPairs(id, pairs, cut) {
  const nodes = pairs.map((pair) => drawPair(pair, cut));
  byId(id).replaceChildren(...(nodes.length ? nodes : [html("p", { class: "hint" }, "None.")]));
}

// With no reason chosen, each reason has its turn, so that one does not crowd out the others.
function worstPairs() {
  const chosen = document.querySelector("#reason-choices [aria-pressed=true]").value;
  const of = (name) => data.worst.filter((pair) => pair.reason === name);
  if (chosen) return of(chosen);
  return data.reasons
    .flatMap(({ name }) => of(name).map((pair, turn) => ({ pair, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, Math.max(WORST_SHOWN, data.reasons.length))
    .map(({ pair }) => pair)
    .sort((a, b) => a.score - b.score);
}

// The page

function showTotal(id, part, whole) {
  byId(id).textContent = number(part);
  byId(`${id}-share`).textContent = percent(part, whole);
}

function draw() {
  const cut = threshold();
  const kept = (bins) => sum(bins.slice(cut));
  byId("threshold-value").textContent = (cut / 100).toFixed(2);
  byId("command").textContent = `clte filter --min-score ${(cut / 100).toFixed(2)}`;
  showTotal("kept", kept(data.counts), data.size);
  showTotal("dropped", data.size - kept(data.counts), data.size);
  data.words.forEach((bins, side) => showTotal(`words-${side}`, kept(bins), sum(bins)));
  for (const table of ["labels", "reasons"]) {
    byId(table).querySelectorAll(".kept").forEach((cell, row) => {
      cell.textContent = number(kept(data[table][row].bins));
    });
  }
  drawHistogram(cut);
  drawPositions(cut);
  drawPairs("worst", worstPairs(), cut);
  const ranked = [...data.typical].sort((a, b) => a.score - b.score);
  drawPairs("below", ranked.filter((pair) => binOf(pair) < cut).slice(-BORDERLINE_SHOWN).reverse(), cut);
  drawPairs("above", ranked.filter((pair) => binOf(pair) >= cut).slice(0, BORDERLINE_SHOWN), cut);
}

function dragThreshold(event) {
  if (event.buttons !== 1) return;
  const chart = byId("histogram");
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM().inverse());
  chart.setPointerCapture(event.pointerId);
  byId("threshold").value = (x - PLOT.left) / (PLOT.right - PLOT.left);
  draw();
}

for (const value of ["", ...data.reasons.map(({ name }) => name)]) {
  const choice = html("button", { value, "aria-pressed": !value }, value || "every reason");
  choice.addEventListener("click", () => {
    for (const other of byId("reason-choices").children) other.setAttribute("aria-pressed", other === choice);
    draw();
  });
  byId("reason-choices").append(choice);
}
byId("threshold").addEventListener("input", draw);
byId("logarithmic").addEventListener("input", draw);
byId("histogram").addEventListener("pointerdown", dragThreshold);
byId("histogram").addEventListener("pointermove", dragThreshold);
draw();
