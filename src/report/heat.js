// @ts-check
// The heat maps' slider, and the value under the pointer. Each map's numbers are in the data of its readout.
"use strict";

/** @param {HTMLElement} readout */
function watch(readout) {
  const figure = /** @type {HTMLElement} */ (readout.closest("figure"));
  const cells = /** @type {SVGGElement} */ (figure.querySelector(".cells"));
  const { frames = "", turns = "", edges = "", unit = "" } = readout.dataset;
  const [columns, rows] = [Number(readout.dataset.columns), Number(readout.dataset.rows)];
  const all = frames.split(";").map((frame) => frame.split(","));
  const slider = figure.querySelector("input");
  const values = () => all[Number(slider?.value ?? 0)];

  /** Square 0 is below square 1. @param {number} square */
  const place = (square) => {
    const [row, along] = [Math.floor((square - 1) / columns), (square - 1) % columns];
    return square === 0 ? [0, rows] : [row % 2 ? columns - 1 - along : along, rows - 1 - row];
  };

  figure.addEventListener("pointermove", (event) => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(cells.getScreenCTM()?.inverse());
    const [x, y] = [Math.floor(point.x), Math.round(point.y)];
    const square = values().findIndex((_, square) => place(square)[0] === x && place(square)[1] === y);
    const value = values()[square];
    readout.textContent = square < 0 ? "" : `Square ${square}: ${value === "-" ? "a trap" : Number(value) + unit}`;
  });

  slider?.addEventListener("input", () => {
    const bounds = edges.split(",").map(Number);
    const shades = [...cells.querySelectorAll("path")];
    const outlines = shades.map(() => "");
    const labels = figure.querySelectorAll(".values text");
    values().map(Number).forEach((value, square) => {
      outlines[bounds.filter((bound) => bound <= value).length] += `M${place(square).join(" ")}h1`;
      labels[square]?.replaceChildren(value >= 0.005 ? `${value.toFixed(value < 10 ? 2 : 1)}%` : "");
    });
    shades.forEach((shade, index) => shade.setAttribute("d", outlines[index]));
    const turn = Number(turns.split(",")[Number(slider.value)]);
    const title = `Where the token is after ${turn.toLocaleString("en")} turn${turn === 1 ? "" : "s"}`;
    figure.querySelector("h2")?.replaceChildren(title);
    figure.querySelector("svg")?.setAttribute("aria-label", title);
  });
}

document.querySelectorAll("output").forEach(watch);
