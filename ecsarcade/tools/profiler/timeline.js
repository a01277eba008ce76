"use strict";
// The stacked timeline. Names from content reach the page only as text nodes.
const data = JSON.parse(document.getElementById("timeline").textContent);
const canvas = document.querySelector("canvas");
const tip = document.getElementById("tip");
const LEFT = 62, TOP = 10, BOTTOM = 24;
const hidden = new Set();
let first = 0, end = data.frames.length, bars = [], dragFrom = null;

const shown = () => data.series.filter((series) => !hidden.has(series));
const total = (index) => shown().reduce((sum, series) => sum + series.ms[index], 0);
const plotWidth = () => Math.max(1, canvas.clientWidth - LEFT);
const style = (name) => getComputedStyle(document.body).getPropertyValue(name);
const fractionAt = (x) => Math.min(Math.max((x - LEFT) / plotWidth(), 0), 0.999999);

function keyed(tag, color, text) {
  const element = document.createElement(tag), key = document.createElement("span");
  key.className = "key";
  key.style.background = color;
  element.append(key, text);
  return element;
}

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => power * factor >= least);
}

// Where frames outnumber pixels, a bar is the slowest of its frames, so no spike is lost.
function chooseBars() {
  const count = Math.min(end - first, plotWidth());
  bars = [];
  for (let index = first; index < end; index++) {
    const bar = Math.floor(((index - first) * count) / (end - first));
    if (bars[bar] === undefined || total(index) > total(bars[bar])) bars[bar] = index;
  }
}

function drawAxes(pen, yOf, top, step) {
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.textAlign = "right";
  for (let ms = 0; ms <= top * 1.001; ms += step) {
    pen.fillStyle = style("--line");
    pen.fillRect(LEFT, Math.round(yOf(ms)), plotWidth(), 1);
    pen.fillStyle = style("--faint");
    pen.fillText(`${+ms.toPrecision(3)} ms`, LEFT - 8, yOf(ms));
  }
  pen.textAlign = "left";
  const labels = Math.min(bars.length, Math.ceil(plotWidth() / 180));
  for (let label = 0; label < labels; label++) {
    const bar = Math.floor((label * bars.length) / labels);
    const x = LEFT + (bar * plotWidth()) / bars.length;
    pen.fillText(`frame ${data.frames[bars[bar]]}`, x, yOf(0) + 14);
  }
}

function drawBars(pen, yOf) {
  const xOf = (bar) => Math.round(LEFT + (bar * plotWidth()) / bars.length);
  bars.forEach((index, bar) => {
    const room = xOf(bar + 1) - xOf(bar);
    let below = 0;
    for (const series of shown()) {
      const above = below + series.ms[index];
      pen.fillStyle = series.color;
      pen.fillRect(xOf(bar), yOf(above), room > 5 ? room - 1 : room, yOf(below) - yOf(above));
      below = above;
    }
  });
}

function draw(selectedTo) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d"), height = canvas.clientHeight - TOP - BOTTOM;
  pen.scale(devicePixelRatio, devicePixelRatio);
  chooseBars();
  const highest = Math.max(0.001, ...bars.map(total)), step = roundStep(highest / 6);
  const top = Math.ceil(highest / step) * step, yOf = (ms) => TOP + height * (1 - ms / top);
  drawAxes(pen, yOf, top, step);
  drawBars(pen, yOf);
  pen.fillStyle = style("--text");
  if (data.budget < top) {
    pen.fillRect(LEFT, Math.round(yOf(data.budget)), plotWidth(), 1);
    pen.fillText("60 Hz", LEFT + 4, yOf(data.budget) - 8);
  }
  if (dragFrom !== null) {
    pen.globalAlpha = 0.15;
    pen.fillRect(dragFrom, TOP, selectedTo - dragFrom, height);
  }
}

function showTip(x) {
  const index = bars[Math.floor(fractionAt(x) * bars.length)];
  const head = document.createElement("b");
  head.textContent = `tick ${data.ticks[index]}: ${total(index).toFixed(3)} ms, ` +
    `${data.entities[index].toLocaleString("en")} entities`;
  const lines = shown().filter((series) => series.ms[index] > 0).reverse();
  tip.replaceChildren(head, ...lines.map((series) =>
    keyed("div", series.color, `${series.ms[index].toFixed(3)} ${series.name}`)));
  tip.hidden = false;
  tip.style.left = `${x > canvas.clientWidth / 2 ? x - tip.offsetWidth - 14 : x + 14}px`;
}

function zoom(from, to) {
  const indexAt = (x) => first + Math.floor(fractionAt(x) * (end - first));
  [first, end] = [indexAt(Math.min(from, to)), indexAt(Math.max(from, to)) + 1];
}

for (const series of data.series) {
  const button = keyed("button", series.color, series.name);
  button.setAttribute("aria-pressed", "true");
  button.onclick = () => {
    if (!hidden.delete(series)) hidden.add(series);
    button.setAttribute("aria-pressed", String(!hidden.has(series)));
    draw();
  };
  document.getElementById("legend").append(button);
}
canvas.onpointerdown = (event) => {
  dragFrom = event.offsetX;
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = (event) => {
  if (dragFrom !== null) draw(event.offsetX);
  showTip(event.offsetX);
};
canvas.onpointerup = (event) => {
  if (dragFrom !== null && Math.abs(event.offsetX - dragFrom) > 4) zoom(dragFrom, event.offsetX);
  dragFrom = null;
  draw();
};
canvas.onpointerleave = () => { tip.hidden = true; };
canvas.ondblclick = () => {
  [first, end] = [0, data.frames.length];
  draw();
};
addEventListener("resize", () => draw());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => draw());
draw();
