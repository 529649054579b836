// The state of the page, and what each control does to it.

import { fresh, fromAddress, toAddress } from "./address.js";
import { Analyst } from "./analyst.js";
import * as api from "./api.js";
import { drawBoard, drawValues } from "./board.js";
import { changeCall, readCall } from "./call.js";
import { byId, complain, control } from "./dom.js";
import { Editor } from "./editor.js";
import { setUpForms, showForms } from "./forms.js";
import { showGallery } from "./gallery.js";
import { showMoves, showOptions, showScene, showStatus } from "./panels.js";
import { findMistakes, judgeMoves } from "./verdicts.js";

/** @import { Move, State, View, World } from "./types.js" */

/** How long the computer's move waits, in milliseconds, so that it can be followed. */
const PAUSE = 450;
/** For each threshold, the game that it ranges over and the argument that varies. @type {Record<string, string[]>} */
const THRESHOLDS = { mct_threshold: ["mct", "a"], breaker_threshold: ["maker_breaker", "breaker"] };

let state = fresh({ game: "", graph: "", moves: [] });
/** The picture of `state`. Both change together, once the server has answered. @type {View | null} */
let view = null;
/** The moves that Redo would play. The computer waits while there are any. @type {Move[]} */
let undone = [];
/** The state that the server is being asked to picture. @type {State | null} */
let awaited = null;
/** The view whose values and moves were last drawn. @type {View | null} */
let drawn = null;
let editing = false;
let timer = 0;

const analyst = new Analyst(showAnalysis);
const editor = new Editor(async (graph, reshaped) => {
  await (reshaped ? change({ graph }) : go({ ...latest(), graph }, undone));
  if (view && !graph.places) editor.open(view.graph);
});

const latest = () => awaited ?? state;

/**
 * Moves to a state, unless the server refuses it or a later one overtakes it.
 * @param {State} next
 * @param {Move[]} redoable
 * @param {boolean} isNew Whether the Back button should lead to the state before.
 */
async function go(next, redoable = [], isNew = false) {
  awaited = next;
  showAnalysis();
  const { game, graph, moves, step, numbers } = next;
  const answer = await api.view({ game, graph, moves, step, numbers }).catch((/** @type {Error} */ error) => error);
  if (awaited !== next) return;
  awaited = null;
  if (answer instanceof Error) {
    complain(answer);
    if (view) control("game").value = readCall(state.game).name;
    else showPage("gallery");
    return showAnalysis();
  }
  [state, view, undone] = [{ ...next, step: answer.step }, answer, redoable];
  history[isNew ? "pushState" : "replaceState"](null, "", toAddress(state));
  complain(view.problem);
  showPage("table");
  byId("table").classList.toggle("in-turns", Boolean(view.play?.players.length));
  drawBoard(view, { play, place });
  showScene(view);
  showForms(state, view, submit);
  ask();
}

/** Another game or graph starts afresh. @param {Partial<State>} changes */
function change(changes) {
  const isNew = "game" in changes || "graph" in changes;
  const next = { ...latest(), ...(isNew && { moves: [], step: 0 }), ...changes };
  // A placement belongs to its graph.
  if ("graph" in changes && readCall(next.game).given.has("a_at")) next.game = unplaced(next.game);
  return go(next, isNew || "computer" in changes ? [] : undone, isNew && !editing);
}

/** A change from a form, which the editor must follow. @param {Partial<State>} changes */
async function submit(changes) {
  await change(changes);
  if (editing && view) editor.open(view.graph);
}

/** @param {string} game */
const unplaced = (game) => changeCall(game, [["a_at", ""], ["b_at", ""], ["player", ""]], "guess");

/** Asks for the value, then for those of the legal moves, then for those of the earlier positions. */
function ask() {
  const questions = view?.play ? [{ setup: state, eachMove: false }] : [];
  if (view?.play && state.values && !editing) {
    if (view.play.legal.length) questions.push({ setup: state, eachMove: true });
    const earlier = state.moves.map((_, count) => ({ setup: { ...state, moves: state.moves.slice(0, count) }, eachMove: false }));
    questions.push(...earlier.reverse().filter(({ setup }) => analyst.value(setup) === null));
  }
  analyst.ask(questions);
  showAnalysis();
}

function isComputersMove() {
  const turn = view?.play?.turn ?? null;
  const stuck = analyst.answer(state) && !analyst.answer(state)?.best;
  return turn !== null && state.computer[turn] && undone.length === 0 && !editing && !stuck;
}

/** What the main button says, and what it does if it can. @returns {[string, (() => void) | null]} */
function mainAction() {
  if (view?.worlds.length) return ["Next tick", view.step < view.last_step ? redo : null];
  const { value = null, best = null } = analyst.answer(state) ?? {};
  const [game, bias] = THRESHOLDS[readCall(state.game).name] ?? [];
  if (!game) return ["Play a best move", best === null ? null : () => advance(best)];
  const atThreshold = () => change({ game: changeCall(view?.play?.game ?? state.game, [[bias, value ?? ""]], game) });
  return ["Play at the threshold", Number(value) > 0 ? atThreshold : null];
}

/** Shows all that depends on searches, and lets the computer move. */
function showAnalysis() {
  const automatic = view !== null && isComputersMove();
  const best = automatic && !awaited ? analyst.answer(state)?.best : null;
  if (!best) clearTimeout(timer);
  timer = best ? timer || setTimeout(() => advance(best), PAUSE) : 0;
  document.body.dataset.activity = awaited ? "loading" : analyst.isSearching ? "searching" : automatic ? "moving" : "idle";
  if (!view || awaited) return;
  showStatus(view, state, analyst, editing);
  byId("board").classList.toggle("locked", automatic);
  const shown = view.play ?? { game: "", rules: [], players: [], moves: [], legal: [], turn: null };
  const verdicts = state.values ? judgeMoves(analyst, state, shown) : new Map();
  const mistakes = state.values && view.play ? findMistakes(analyst, state) : [];
  // A report of progress changes none of these, and redrawing them could swallow a click.
  if (!analyst.progress || drawn !== view) {
    drawValues(view, verdicts, mistakes);
    showMoves(shown, undone, mistakes, jump);
    showOptions(shown, verdicts, play);
    drawn = view;
  }
  const [label, action] = mainAction();
  Object.assign(control("best"), { textContent: label, disabled: !action });
  control("undo").disabled = control("restart").disabled = state.moves.length + state.step === 0;
  control("redo").disabled = undone.length === 0 && view.step === view.last_step;
  control("values").checked = state.values;
  control("numbers").checked = state.numbers;
  byId("anywhere").hidden = !readCall(shown.game).given.has("a_at");
}

/** @param {string} name */
function advance(name) {
  if (!awaited) go({ ...state, moves: [...state.moves, name] });
}

/** @param {string} name */
function play(name) {
  if (!isComputersMove()) advance(name);
}

/** @param {World} world */
function place(world) {
  change({ game: changeCall(view?.play?.game ?? state.game, world.arguments) });
}

const wholeLine = () => [...(view?.play?.moves ?? []), ...undone];

/** Goes to the position after this many moves of the line. @param {number} count */
function jump(count) {
  const line = wholeLine();
  if (!awaited) go({ ...state, moves: line.slice(0, count).map(({ name }) => name) }, line.slice(count));
}

/** One tick, or as many moves as it takes to reach a turn that is not the computer's. @param {1 | -1} direction */
function travel(direction) {
  if (view?.worlds.length) return void change({ step: Math.max(0, latest().step + direction) });
  const line = wholeLine();
  let count = state.moves.length + direction;
  if (count < 0 || count > line.length) return;
  while (count > 0 && count < line.length && state.computer[line[count].player] && state.computer.includes(false)) count += direction;
  jump(count);
}

const undo = () => travel(-1);
const redo = () => travel(1);

/** @param {boolean} on */
function edit(on) {
  editing = on && view !== null;
  byId("table").classList.toggle("edit", editing);
  [byId("board").hidden, byId("canvas").hidden] = [editing, !editing];
  control("edit").disabled = editing;
  if (editing && view) {
    history.pushState(null, "", location.hash);
    editor.open(view.graph);
  }
  ask();
}

/** @param {"gallery" | "table"} page */
function showPage(page) {
  for (const id of ["gallery", "table"]) byId(id).hidden = id !== page;
  if (page === "table") return;
  view = awaited = null;
  edit(false);
  byId("heading").textContent = "";
  document.title = "graphgames";
  showGallery();
}

function followAddress() {
  try {
    complain();
    const next = fromAddress(location.hash);
    edit(false);
    if (next) go(next);
    else showPage("gallery");
  } catch (error) {
    complain(error);
    showPage("gallery");
  }
}

/** @type {Record<string, () => unknown>} */
const CLICKS = {
  undo,
  redo,
  restart: () => change({ moves: [], step: 0, computer: state.computer }),
  best: () => mainAction()[1]?.(),
  anywhere: () => change({ game: unplaced(view?.play?.game ?? state.game) }),
  values: () => change({ values: control("values").checked }),
  numbers: () => change({ numbers: control("numbers").checked }),
  cancel: () => analyst.cancel(),
  resume: () => (analyst.resume(), showAnalysis()),
  edit: () => (edit(true), byId("add").focus()),
  done: () => (edit(false), byId("edit").focus()),
};

/** Presses the visible control whose shortcut is the key. @param {KeyboardEvent} event */
function shortcut(event) {
  const typing = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
  if (typing || event.altKey) return;
  const held = event.ctrlKey || event.metaKey;
  const key = held ? { z: event.shiftKey ? "r" : "u", y: "r" }[event.key.toLowerCase()] : event.key;
  const button = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[aria-keyshortcuts]")]).find(
    (element) => element.getAttribute("aria-keyshortcuts") === key && element.offsetParent,
  );
  if (!button) return;
  event.preventDefault();
  button.click();
}

try {
  const { entries, setup, largest_request } = await api.start();
  setUpForms(entries, largest_request, submit);
  for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
  addEventListener("keydown", shortcut);
  addEventListener("hashchange", followAddress);
  if (setup && !location.hash) history.replaceState(null, "", toAddress(fresh(setup)));
  followAddress();
} catch (error) {
  complain(error);
}
