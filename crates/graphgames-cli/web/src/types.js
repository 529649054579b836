// The shapes of the page's state and of the server's answers. Values and weights are text, since they
// may not fit in a JavaScript number.

/** @typedef {[number, number]} Point */

/**
 * A graph that is written out. `links` are its edges, arcs or sets.
 * @typedef {object} Drawn
 * @property {"graph" | "digraph" | "hypergraph"} kind
 * @property {string[]} labels
 * @property {string[]} weights
 * @property {number[][]} links
 * @property {Point[] | null} places
 */

/**
 * A position, as the server takes it.
 * @typedef {object} Setup
 * @property {string} game
 * @property {string | Drawn} graph An expression, or the graph itself.
 * @property {string[]} moves
 */

/**
 * All that the address holds.
 * @typedef {object} Settings
 * @property {number} step The clock of the guessing game.
 * @property {boolean[]} computer For each player, whether the computer plays them.
 * @property {boolean} values
 * @property {boolean} numbers
 * @typedef {Setup & Settings} State
 */

/** @typedef {{ at: Point, radius?: number, path?: string }} Spot A vertex has a radius, and an edge a path. */
/** @typedef {{ name: string, player: number, spot: Spot | null }} Move */
/** @typedef {{ name: string, arguments: [string, string][], at: Point, path: string }} World */
/** @typedef {{ standing: string, names: string[], spots: Spot[] }} WinningSet */

/**
 * @typedef {object} Play
 * @property {string} game With every argument spelled out.
 * @property {string[]} rules
 * @property {string[]} players None in a game that is not played in turns.
 * @property {Move[]} moves
 * @property {Move[]} legal
 * @property {number | null} turn
 */

/**
 * @typedef {object} View
 * @property {string} svg
 * @property {Drawn & { places: Point[] }} graph
 * @property {{ svg: string, meaning: string }[]} key
 * @property {string[]} facts
 * @property {WinningSet[]} sets
 * @property {number} set_count
 * @property {World[]} worlds
 * @property {number} step
 * @property {number} last_step
 * @property {Play | null} play Missing if the game refuses the graph.
 * @property {string} [problem] Why it does.
 */

/**
 * @typedef {object} Outcome
 * @property {string | null} value
 * @property {string | null} lower
 * @property {string | null} upper
 * @property {string | null} [best] A move that is proved to keep the value.
 * @property {[string, Outcome][]} [moves]
 * @property {boolean} [settled] Whether the search answered all that it was asked.
 * @property {string} [error]
 */

/** @typedef {{ lower: string | null, upper: string | null, nodes: number, seconds: number }} Progress */
/** @typedef {{ name: string, choices: string[], least: number | null, default: string | null, required: boolean }} Parameter */
/** @typedef {{ name: string, is_game: boolean, summary: string, example: string, parameters: Parameter[] }} Entry */

export {};
