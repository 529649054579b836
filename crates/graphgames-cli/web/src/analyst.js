// Asks the server for values, one search at a time and the most wanted first, and remembers them.

import * as api from "./api.js";

/** @import { Outcome, Progress, Setup } from "./types.js" */
/** @typedef {{ setup: Setup, eachMove: boolean }} Question */

/** Where the vertices stand has no bearing on a value. @param {Question} question */
const keyOf = ({ setup: { game, graph, moves }, eachMove }) =>
  JSON.stringify([game, typeof graph === "string" ? graph : { ...graph, places: null }, moves, eachMove]);

/** The oldest answers are forgotten past this many. */
const REMEMBERED = 2000;

export class Analyst {
  /** @type {Map<string, Outcome>} */
  #answers = new Map();
  /** @type {Question[]} */
  #questions = [];
  /** @type {{ key: string, id: string, hangUp: AbortController } | null} */
  #search = null;
  #onChange;
  /** What the running search last reported. @type {(Progress & Question) | null} */
  progress = null;
  /** Whether the last search ended without settling its question. No other starts until asked for. */
  stopped = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isSearching() {
    return this.#search !== null;
  }

  /** @param {Setup} setup */
  answer(setup, eachMove = false) {
    return this.#answers.get(keyOf({ setup, eachMove }));
  }

  /** The exact value, from the position's own search or from that of the one before. @param {Setup} setup */
  value(setup) {
    const siblings = setup.moves.length ? this.answer({ ...setup, moves: setup.moves.slice(0, -1) }, true)?.moves : null;
    return this.answer(setup)?.value ?? siblings?.find(([name]) => name === setup.moves.at(-1))?.[1].value ?? null;
  }

  /** Drops the earlier questions for these. @param {Question[]} questions */
  ask(questions) {
    this.#questions = questions;
    this.#next();
  }

  /** Stops the search, which then reports what it has proved. */
  cancel() {
    if (this.#search) api.cancel(this.#search.id).catch(() => this.#search?.hangUp.abort());
  }

  /** Tries again whatever was left unsettled. */
  resume() {
    for (const [key, outcome] of this.#answers) if (!outcome.settled) this.#answers.delete(key);
    this.#next();
  }

  #next() {
    const open = this.#questions.find((question) => !this.#answers.get(keyOf(question))?.settled);
    this.stopped = open !== undefined && this.#answers.has(keyOf(open));
    if (open && keyOf(open) === this.#search?.key) return;
    this.#search?.hangUp.abort();
    this.#search = this.progress = null;
    if (open && !this.stopped) this.#run(open);
  }

  /** @param {Question} question */
  async #run(question) {
    const search = { key: keyOf(question), id: crypto.randomUUID(), hangUp: new AbortController() };
    this.#search = search;
    const { game, graph, moves } = question.setup;
    const request = { game, graph, moves, id: search.id, each_move: question.eachMove };
    const outcome = await api
      .solve(request, search.hangUp.signal, (progress) => {
        if (this.#search !== search) return;
        this.progress = { ...progress, ...question };
        this.#onChange();
      })
      .catch((error) => ({ value: null, lower: null, upper: null, error: error.message }));
    if (this.#search !== search) return;
    this.#search = null;
    this.#answers.set(search.key, outcome);
    if (this.#answers.size > REMEMBERED) this.#answers.delete(this.#answers.keys().next().value ?? "");
    this.#next();
    this.#onChange();
  }
}
