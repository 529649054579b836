// What proved values say of moves. Nothing here calls a move best or bad on the strength of a bound.

/** @import { Analyst } from "./analyst.js" */
/** @import { Outcome, Play, Setup } from "./types.js" */

/** @typedef {{ text: string, kind: "best" | "worse" | "open" }} Verdict */
/** @typedef {{ index: number, before: string, after: string }} Mistake */

/** The player whom a value names as the winner, or -1. @param {Play} play @param {string | null} value */
export const winner = (play, value) => play.players.findIndex((name) => name.toLowerCase() === value);

/** @param {Pick<Outcome, "lower" | "upper">} bounds */
export function describeBounds({ lower, upper }) {
  if (lower !== null && upper !== null) return `${lower} to ${upper}`;
  if (lower !== null) return `≥ ${lower}`;
  return upper === null ? "?" : `≤ ${upper}`;
}

/**
 * The value of each legal move, as far as it is known.
 * @param {Analyst} analyst
 * @param {Setup} setup
 * @param {Play} play
 * @returns {Map<string, Verdict>}
 */
export function judgeMoves(analyst, setup, play) {
  const value = analyst.value(setup);
  const judge = (/** @type {Outcome} */ after) => {
    if (after.value === null) return /** @type {Verdict} */ ({ text: describeBounds(after), kind: "open" });
    const side = winner(play, after.value);
    const text = side < 0 ? after.value : side === play.turn ? "win" : "loss";
    // Where every move loses, none deserves praise.
    return /** @type {Verdict} */ ({ text, kind: after.value === value && text !== "loss" ? "best" : "worse" });
  };
  return new Map(analyst.answer(setup, true)?.moves?.map(([name, after]) => [name, judge(after)]));
}

/**
 * The moves so far that changed the value, which can only be to the cost of the player who made them.
 * @param {Analyst} analyst
 * @param {Setup} setup
 * @returns {Mistake[]}
 */
export function findMistakes(analyst, setup) {
  const values = Array.from({ length: setup.moves.length + 1 }, (_, count) => analyst.value({ ...setup, moves: setup.moves.slice(0, count) }));
  return setup.moves.flatMap((_, index) => {
    const [before, after] = [values[index], values[index + 1]];
    return before !== null && after !== null && before !== after ? [{ index, before, after }] : [];
  });
}
