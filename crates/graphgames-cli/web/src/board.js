// The server's picture, under a layer that can be clicked and walked with the arrow keys.

import { byId, picture, svg } from "./dom.js";

/** @import { Point, Spot, View, World } from "./types.js" */
/** @import { Mistake, Verdict } from "./verdicts.js" */

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The most that a small picture is enlarged. */
const ZOOM = 2.3;

/** @type {{ element: SVGGElement, at: Point, label: string, name: string }[]} */
let targets = [];
let badges = svg("g");
let spotlights = svg("g");
/** Where the keyboard was last. @type {Point} */
let cursor = [-1e6, -1e6];

/** @param {Spot} spot @param {string} kind @param {number} margin */
const shape = ({ at, radius, path }, kind, margin) =>
  path ? svg("path", { class: kind, d: path }) : svg("circle", { class: kind, cx: at[0], cy: at[1], r: (radius ?? 0) + margin });

/** The target for which `cost` is least, if that is finite. @param {(dx: number, dy: number) => number} cost */
function cheapest(cost) {
  const costs = targets.map(({ at }) => cost(at[0] - cursor[0], at[1] - cursor[1]));
  const least = Math.min(...costs);
  return least < Infinity ? targets[costs.indexOf(least)] : undefined;
}

/** @param {Point} direction */
function walk([x, y]) {
  const next = cheapest((dx, dy) => (dx * x + dy * y > 1 ? dx * x + dy * y + 2.5 * Math.abs(dx * y - dy * x) : Infinity));
  next?.element.focus();
}

/**
 * @param {Spot} spot
 * @param {{ name: string, label: string, kind: string }} words
 * @param {() => void} choose
 */
function target(spot, { name, label, kind }, choose) {
  const element = svg("g", { class: `target ${kind}`, role: "button", tabindex: -1, "aria-label": label, "data-name": name });
  element.append(svg("title", {}, label), shape(spot, "hit", 3));
  element.addEventListener("click", choose);
  element.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) walk(ARROWS[event.key]);
    else if (event.key === "Enter" || event.key === " ") choose();
    else return;
    event.preventDefault();
  });
  element.addEventListener("focus", () => {
    cursor = spot.at;
    // The board is one stop for the Tab key.
    for (const other of targets) other.element.tabIndex = other.element === element ? 0 : -1;
  });
  targets.push({ element, at: spot.at, label, name });
  return element;
}

/**
 * @param {View} view
 * @param {{ play: (name: string) => void, place: (world: World) => void }} actions
 */
export function drawBoard(view, actions) {
  const board = byId("board");
  const hadFocus = board.contains(document.activeElement);
  const drawing = picture(view.svg);
  const { moves = [], legal = [] } = view.play ?? {};
  targets = [];
  [badges, spotlights] = [svg("g"), svg("g")];
  const latest = moves.at(-1)?.spot;
  if (latest?.radius) drawing.append(shape(latest, "latest", -3));
  // Rings mark the legal moves only where some free vertex is not one.
  const restricted = legal.length + moves.length < view.graph.labels.length;
  for (const { name, player, spot } of legal) {
    if (!spot) continue;
    const element = target(spot, { name, label: `Play ${name}`, kind: `p${player}` }, () => actions.play(name));
    if (restricted && spot.radius) element.append(shape(spot, "hint", 4.5));
    drawing.append(element);
  }
  for (const world of view.worlds) {
    drawing.append(target(world, { name: world.name, label: `Choose ${world.name}`, kind: "world" }, () => actions.place(world)));
  }
  drawing.append(spotlights, badges);
  drawing.style.maxWidth = `${drawing.viewBox.baseVal.width * ZOOM}px`;
  drawing.setAttribute("role", "group");
  drawing.setAttribute("aria-label", "Board: the arrow keys choose a move, and Enter plays it");
  drawing.tabIndex = -1;
  board.replaceChildren(drawing);
  const nearest = cheapest(Math.hypot)?.element;
  if (nearest) nearest.tabIndex = 0;
  if (hadFocus) (nearest ?? drawing).focus({ preventScroll: true });
}

/** @param {Spot} spot @param {string} text @param {string} kind */
function badge({ at, radius = 0 }, text, kind) {
  const width = Math.max(17, text.length * 6 + 7);
  return svg(
    "g",
    { class: `badge ${kind}`, transform: `translate(${at[0] + radius * 0.95} ${at[1] - radius * 1.15})`, "aria-hidden": true },
    svg("rect", { x: -width / 2, y: -8.5, width, height: 17, rx: 8.5 }),
    svg("text", { y: 3.9 }, text),
  );
}

/**
 * @param {View} view
 * @param {Map<string, Verdict>} verdicts
 * @param {Mistake[]} mistakes
 */
export function drawValues({ play }, verdicts, mistakes) {
  badges.replaceChildren();
  for (const { name, spot } of play?.legal ?? []) {
    const verdict = verdicts.get(name);
    if (spot && verdict) badges.append(badge(spot, verdict.text, verdict.kind));
  }
  for (const { index } of mistakes) {
    const spot = play?.moves[index].spot;
    if (spot) badges.append(badge(spot, "??", "mistake"));
  }
  for (const { element, name, label } of targets) {
    const verdict = verdicts.get(name);
    element.setAttribute("aria-label", verdict ? `${label}: ${verdict.text}${verdict.kind === "best" ? ", best" : ""}` : label);
  }
}

/** Outlines some vertices or edges, in place of those before. @param {Spot[]} spots */
export function spotlight(spots) {
  spotlights.replaceChildren(...spots.map((spot) => shape(spot, "spotlight", 2)));
}
