// The forms that choose the game, the players and the graph.

import * as api from "./api.js";
import { changeCall, readCall } from "./call.js";
import { byId, complain, control, html, refill, stone } from "./dom.js";

/** @import { Entry, Parameter, State, View } from "./types.js" */
/** @typedef {(change: Partial<State>) => void} Change */

/** What an argument becomes when a choice needs more than its word. @type {Record<string, string>} */
const COMPLETIONS = { copies: "copies(complete(3))" };

/** @type {Entry[]} */
let entries = [];

/** @param {string} value @param {string} text @param {boolean} selected */
const option = (value, text, selected = false) => html("option", { value, selected }, text);

/** The text of a file, which may be gzipped. @param {File} file @param {number} limit */
async function textOf(file, limit) {
  const source = file.name.endsWith(".gz") ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = source.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ""; text.length <= limit; ) {
    const { value, done } = await reader.read();
    if (done) return text;
    text += value;
  }
  await reader.cancel();
  throw new Error(`${file.name} is past the page's limit of ${limit} bytes. Name it on the command line instead.`);
}

/**
 * @param {Entry[]} known
 * @param {number} largestRequest
 * @param {Change} change
 */
export function setUpForms(known, largestRequest, change) {
  entries = known;
  const listed = (/** @type {Entry} */ { name, summary }) => html("option", { value: name, title: summary }, name);
  const [game, family, graph, file] = ["game", "family", "graph", "file"].map(control);
  game.append(...entries.filter((entry) => entry.is_game).map(listed));
  family.append(option("", "your own"), ...entries.filter((entry) => !entry.is_game).map(listed));
  const chosen = (/** @type {HTMLInputElement} */ menu) => entries.find(({ name }) => name === menu.value);
  game.addEventListener("change", () => {
    const entry = chosen(game);
    const complete = entry?.parameters.every((parameter) => !parameter.required);
    change({ game: complete ? game.value : entry?.example });
  });
  family.addEventListener("change", () => family.value && change({ graph: chosen(family)?.example }));
  byId("arguments").addEventListener("submit", (event) => event.preventDefault());
  byId("graph-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (graph.value.trim()) change({ graph: graph.value.trim() });
  });

  /** @param {string} text @param {string} name */
  const load = async (text, name) => change({ graph: { ...(await api.read(text, name)).graph, places: null } });
  byId("paste").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("paste-dialog")).showModal());
  byId("use-pasted").addEventListener("click", () => load(control("pasted").value, "").catch(complain));
  byId("open").addEventListener("click", () => file.click());
  file.addEventListener("change", () => {
    const [opened] = file.files ?? [];
    if (opened) textOf(opened, largestRequest).then((text) => load(text, opened.name.replace(/\.gz$/, ""))).catch(complain);
    file.value = "";
  });
}

/**
 * @param {Parameter} parameter
 * @param {string} value
 * @param {(value: string) => void} set
 */
function field({ name, choices, least }, value, set) {
  const listener = { name, change: (/** @type {{ target: HTMLInputElement }} */ { target }) => set(target.value.trim()) };
  if (choices.length === 0) return [html("input", { type: least === null ? "text" : "number", min: least, value, ...listener })];
  const word = readCall(value).name;
  const menu = html("select", listener, ...choices.map((choice) => option(COMPLETIONS[choice] ?? choice, choice, choice === word)));
  return word === value ? [menu] : [menu, html("input", { class: "wide", "aria-label": `${name} in full`, value, ...listener })];
}

/**
 * @param {State} state
 * @param {View | null} view
 * @param {Change} change
 */
export function showForms(state, view, change) {
  const game = view?.play?.game ?? state.game;
  const { name, given } = readCall(game);
  control("game").value = name;
  const parameters = entries.find((entry) => entry.name === name)?.parameters ?? [];
  const fields = parameters.map((parameter) => {
    const set = (/** @type {string} */ value) => change({ game: changeCall(game, [[parameter.name, value]]) });
    return html("label", {}, parameter.name, ...field(parameter, given.get(parameter.name) ?? parameter.default ?? "", set));
  });
  refill(byId("arguments"), fields);

  const seats = (view?.play?.players ?? []).map((player, side) => {
    const seat = html("select", { name: `player${side}` }, option("you", "you"), option("computer", "computer", state.computer[side]));
    seat.addEventListener("change", () => change({ computer: state.computer.map((was, i) => (i === side ? seat.value === "computer" : was)) }));
    return html("label", {}, stone(side), player, seat);
  });
  refill(byId("players"), seats);

  const expression = typeof state.graph === "string" ? state.graph : "";
  const family = readCall(expression).name;
  const own = view ? `a ${view.graph.kind} on ${view.graph.labels.length} vertices` : "";
  control("family").value = entries.some((entry) => entry.name === family) ? family : "";
  control("graph").value = expression;
  control("graph").placeholder = own;
  byId("heading").textContent = `${game} on ${expression || own}`;
  document.title = `${name} on ${expression || own} · graphgames`;
}
