// Editing a graph by hand, with a pointer or with the keyboard.

import { ARROWS } from "./board.js";
import { byId, complain, control, refill, svg } from "./dom.js";

/** @import { Drawn, Point } from "./types.js" */
/** @typedef {Drawn & { places: Point[] }} Placed */

const RADIUS = 16;
/** Places snap to multiples of this many pixels, so that rows come out straight. */
const SNAP = 6;
const HELP = {
  graph: "two vertices in turn to add or remove their edge",
  digraph: "a tail and then a head to add or remove their arc",
  hypergraph: "vertices to choose the members of a set",
};

export class Editor {
  /** @type {Placed} */
  #graph = { kind: "graph", labels: [], weights: [], links: [], places: [] };
  /** @type {number[]} */
  #chosen = [];
  /** @type {{ vertex: number, from: Point, moved: boolean } | null} */
  #drag = null;
  #canvas = svg("svg", { "text-anchor": "middle", "stroke-linecap": "round", role: "group", "aria-label": "Graph editor" });
  #onChange;

  /** @param {(graph: Drawn, reshaped: boolean) => void} onChange `reshaped` is false if vertices only moved. */
  constructor(onChange) {
    this.#onChange = onChange;
    const canvas = this.#canvas;
    byId("canvas").append(canvas);
    canvas.addEventListener("pointerdown", (event) => {
      if (event.target !== canvas || event.button !== 0) return;
      if (this.#chosen.length) this.#choose([]);
      else this.#add(this.#place(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#dragTo(event));
    canvas.addEventListener("pointerup", () => this.#drop());
    canvas.addEventListener("pointercancel", () => (this.#drag = null));
    byId("add").addEventListener("click", () => this.#add(this.#vacancy()));
    byId("remove").addEventListener("click", () => this.#remove(this.#chosen));
    byId("toggle-set").addEventListener("click", () => this.#toggle(this.#chosen));
    byId("tidy").addEventListener("click", () => onChange({ ...this.#graph, places: null }, false));
    byId("weight").addEventListener("change", () => this.#weigh(control("weight").value.trim()));
  }

  /** Starts on a graph, with room around it. @param {Placed} graph */
  open(graph) {
    this.#graph = structuredClone(graph);
    const { clientWidth, clientHeight } = byId("canvas");
    const spans = [0, 1].map((axis) => graph.places.map((place) => place[axis]).concat(graph.places.length ? [] : [0]));
    const [[x, width], [y, height]] = spans.map((all) => [(Math.min(...all) + Math.max(...all)) / 2, Math.max(...all) - Math.min(...all) + 170]);
    const shape = innerWidth > 820 && clientHeight ? clientWidth / clientHeight : 1;
    const across = Math.max(width, height * shape, 360 * shape);
    this.#canvas.setAttribute("viewBox", `${x - across / 2} ${y - across / shape / 2} ${across} ${across / shape}`);
    byId("toggle-set").hidden = graph.kind !== "hypergraph";
    byId("edit-help").textContent = `Click an empty spot to add a vertex, and ${HELP[graph.kind]}. Drag a vertex to move it.`;
    this.#choose([]);
  }

  /** @param {PointerEvent} event @returns {Point} */
  #place({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#canvas.getScreenCTM()?.inverse());
    return [Math.round(x / SNAP) * SNAP, Math.round(y / SNAP) * SNAP];
  }

  /** The first place on a spiral from the middle that is clear of every vertex. @returns {Point} */
  #vacancy() {
    const { x, y, width, height } = this.#canvas.viewBox.baseVal;
    for (let turn = 0; ; turn += 0.3) {
      const [u, v] = [x + width / 2 + 6 * turn * Math.cos(turn), y + height / 2 + 4 * turn * Math.sin(turn)];
      if (this.#graph.places.every((place) => Math.hypot(place[0] - u, place[1] - v) > 55)) return [Math.round(u), Math.round(v)];
    }
  }

  /** @param {number[]} chosen */
  #choose(chosen) {
    this.#chosen = chosen;
    for (const id of ["remove", "toggle-set", "weight"]) control(id).disabled = chosen.length === 0;
    control("weight").value = chosen.length ? this.#graph.weights[chosen[0]] : "";
    this.#draw();
  }

  /** @param {boolean} reshaped @param {number[]} chosen */
  #commit(reshaped, chosen) {
    this.#choose(chosen);
    this.#onChange(structuredClone(this.#graph), reshaped);
  }

  /** @param {Point} place */
  #add(place) {
    const { labels, weights, places } = this.#graph;
    let label = labels.length;
    while (labels.includes(String(label))) label += 1;
    labels.push(String(label));
    weights.push("1");
    places.push(place);
    this.#commit(true, []);
  }

  /** @param {number[]} gone */
  #remove(gone) {
    const graph = this.#graph;
    const stays = (/** @type {unknown} */ _, /** @type {number} */ v) => !gone.includes(v);
    const renumbered = (/** @type {number} */ v) => v - gone.filter((u) => u < v).length;
    const links = graph.links.filter((link) => !link.some((v) => gone.includes(v))).map((link) => link.map(renumbered));
    this.#graph = { ...graph, links, labels: graph.labels.filter(stays), weights: graph.weights.filter(stays), places: graph.places.filter(stays) };
    this.#commit(true, []);
  }

  /** @param {number[]} members */
  #toggle(members) {
    const { kind, links } = this.#graph;
    const link = kind === "digraph" ? members : [...members].sort((u, v) => u - v);
    const known = links.findIndex((other) => String(other) === String(link));
    if (known < 0) links.push(link);
    else links.splice(known, 1);
    this.#commit(true, []);
  }

  /** @param {string} weight */
  #weigh(weight) {
    if (!/^[1-9]\d*$/.test(weight)) return complain("A weight is a positive whole number.");
    for (const v of this.#chosen) this.#graph.weights[v] = weight;
    this.#commit(true, this.#chosen);
  }

  /** @param {number} v */
  #press(v) {
    const chosen = this.#chosen;
    if (chosen.includes(v)) this.#choose(chosen.filter((u) => u !== v));
    else if (chosen.length === 1 && this.#graph.kind !== "hypergraph") this.#toggle([chosen[0], v]);
    else this.#choose([...chosen, v]);
  }

  /** @param {PointerEvent} event */
  #dragTo(event) {
    const drag = this.#drag;
    if (!drag) return;
    drag.moved ||= Math.hypot(event.clientX - drag.from[0], event.clientY - drag.from[1]) > 5;
    if (!drag.moved) return;
    this.#graph.places[drag.vertex] = this.#place(event);
    this.#draw();
  }

  #drop() {
    const drag = this.#drag;
    this.#drag = null;
    if (drag?.moved) this.#commit(false, this.#chosen);
    else if (drag) this.#press(drag.vertex);
  }

  /** @param {KeyboardEvent} event @param {number} v */
  #type(event, v) {
    const { places } = this.#graph;
    if (event.key in ARROWS) {
      places[v] = [places[v][0] + 2 * SNAP * ARROWS[event.key][0], places[v][1] + 2 * SNAP * ARROWS[event.key][1]];
      this.#commit(false, this.#chosen);
    } else if (event.key === "Enter" || event.key === " ") this.#press(v);
    else if (event.key === "Delete" || event.key === "Backspace") this.#remove([v]);
    else if (event.key === "Escape") this.#choose([]);
    else return;
    event.preventDefault();
  }

  /** An edge as a line, an arc as an arrow, and a set as a star. @param {number[]} link */
  #outline(link) {
    const ends = link.map((v) => this.#graph.places[v]);
    const middle = [0, 1].map((axis) => ends.reduce((sum, end) => sum + end[axis], 0) / ends.length);
    const star = ends.map((end) => `M${middle}L${end}`).join("");
    if (this.#graph.kind !== "digraph") return star;
    const [[x0, y0], [x, y]] = ends;
    const angle = Math.atan2(y0 - y, x0 - x);
    const back = (/** @type {number} */ by, /** @type {number} */ turn) => [x + by * Math.cos(angle + turn), y + by * Math.sin(angle + turn)];
    return `${star}M${back(RADIUS + 11, 0.2)}L${back(RADIUS + 2, 0)}L${back(RADIUS + 11, -0.2)}`;
  }

  #draw() {
    const { labels, weights, links, places } = this.#graph;
    const lines = links.map((link) => {
      const d = this.#outline(link);
      return svg("g", { class: "link", click: () => this.#toggle(link) }, svg("path", { d }), svg("path", { d, class: "hit" }));
    });
    const vertices = labels.map((label, v) => {
      const vertex = svg("g", {
        class: "vertex",
        role: "button",
        tabindex: 0,
        transform: `translate(${places[v]})`,
        "aria-label": `Vertex ${label}`,
        "aria-pressed": String(this.#chosen.includes(v)),
        keydown: (event) => this.#type(event, v),
        pointerdown: (event) => {
          this.#drag = { vertex: v, from: [event.clientX, event.clientY], moved: false };
          this.#canvas.setPointerCapture(event.pointerId);
        },
      });
      vertex.append(svg("circle", { r: RADIUS }), svg("text", label.length > 3 ? { y: 30, class: "note" } : { y: 5 }, label));
      if (weights[v] !== "1") vertex.append(svg("text", { class: "note", x: 20, y: -18 }, `×${weights[v]}`));
      return vertex;
    });
    refill(this.#canvas, [...lines, ...vertices]);
  }
}
