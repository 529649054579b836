// What is said around the board: the turn, the value, the search, the moves and the winning sets.

import { spotlight } from "./board.js";
import { byId, html, picture, refill, stone } from "./dom.js";
import { describeBounds, winner } from "./verdicts.js";

/** @import { Analyst } from "./analyst.js" */
/** @import { Move, Play, Spot, State, View } from "./types.js" */
/** @import { Mistake, Verdict } from "./verdicts.js" */

/** Listeners that outline spots on the board while an element is pointed at. @param {(Spot | null)[]} spots */
function pointing(spots) {
  const [on, off] = [() => spotlight(spots.filter((spot) => spot !== null)), () => spotlight([])];
  return { pointerenter: on, focus: on, pointerleave: off, blur: off };
}

/** Rewrites a live region only if it has changed, so that it is not read out again. @param {string} id @param {(Node | string)[]} parts */
function announce(id, ...parts) {
  const next = html("div", {}, ...parts);
  if (next.textContent !== byId(id).textContent) byId(id).replaceChildren(...next.childNodes);
}

/** The parts that depend on the position alone. @param {View} view */
export function showScene(view) {
  byId("key").replaceChildren(...view.key.map(({ svg, meaning }) => html("li", {}, picture(svg), meaning)));
  const prompt = view.worlds.length && !view.play?.game.includes("_at=") ? ["Click an arrow to put the players on it."] : [];
  announce("facts", ...[...view.facts, ...prompt].map((fact) => html("p", {}, fact)));
  byId("rules").textContent = view.play?.rules.join(" ") ?? "";
  byId("sets-card").hidden = view.set_count === 0;
  const sets = view.sets.map(({ standing, names, spots }) => {
    const text = `{${names.join(", ")}}`;
    return html("li", {}, html("button", { class: standing, title: standing, "aria-label": `${text}, ${standing}`, ...pointing(spots) }, text));
  });
  const more = view.set_count > sets.length ? [html("li", {}, "and more")] : [];
  refill(byId("sets"), [...sets, ...more]);
}

/**
 * @param {View} view
 * @param {State} state
 * @param {Analyst} analyst
 * @param {boolean} editing
 */
export function showStatus({ play, worlds, step, last_step }, state, analyst, editing) {
  const value = play && analyst.value(state);
  const won = play ? winner(play, value) : -1;
  const over = Boolean(play?.players.length) && play?.turn === null;
  if (editing) announce("turn", "Editing the graph");
  else if (!play) announce("turn", "No game");
  else if (play.turn !== null) announce("turn", stone(play.turn), `${play.players[play.turn]} to move`);
  else if (over) announce("turn", ...(won < 0 ? ["Game over"] : [stone(won), `${play.players[won]} has won`]));
  else announce("turn", worlds.length ? `Time ${step} of ${last_step}` : "A threshold");

  const { progress } = analyst;
  const own = progress && !progress.eachMove && progress.setup.moves.length === state.moves.length;
  const bounds = analyst.answer(state) ?? (own ? progress : null);
  const strong = (/** @type {string} */ text) => html("strong", {}, text);
  if (!play) announce("value");
  else if (won >= 0) announce("value", ...(over ? [] : ["With best play ", strong(`${play.players[won]} wins`)]));
  else if (value !== null) announce("value", over ? "Final value " : worlds.length ? "Value " : "Value with best play ", strong(value));
  else if (bounds && describeBounds(bounds) !== "?") announce("value", analyst.stopped ? "Undecided, proved " : "Proved so far ", strong(describeBounds(bounds)));
  else announce("value", analyst.stopped ? "Undecided " : "Value ", strong(analyst.stopped ? "?" : "…"));

  byId("search").hidden = !progress && !analyst.stopped;
  byId("working").hidden = byId("cancel").hidden = analyst.stopped;
  byId("resume").hidden = !analyst.stopped;
  const failure = analyst.answer(state)?.error ?? analyst.answer(state, true)?.error;
  const task = own ? "Solving" : progress?.eachMove ? "Valuing each move" : "Reviewing earlier moves";
  byId("progress").textContent = progress
    ? `${task}: ${progress.nodes.toLocaleString("en")} positions in ${progress.seconds.toFixed(0)} s`
    : (failure ?? "Stopped. You can move for either side.");
}

/**
 * @param {Play} play
 * @param {Move[]} undone The moves that Redo would play.
 * @param {Mistake[]} mistakes
 * @param {(count: number) => void} jump
 */
export function showMoves(play, undone, mistakes, jump) {
  const items = [...play.moves, ...undone].map(({ name, player, spot }, index) => {
    const mistake = mistakes.some((found) => found.index === index);
    const button = html("button", {
      class: index >= play.moves.length ? "undone" : mistake && "mistake",
      "aria-current": index === play.moves.length - 1,
      "aria-label": `Move ${index + 1}, ${play.players[player]}: ${name}${mistake ? ", a mistake" : ""}`,
      click: () => jump(index + 1),
      ...pointing([spot]),
    });
    button.append(html("small", {}, `${index + 1}.`), stone(player), name + (mistake ? " ??" : ""));
    return html("li", {}, button);
  });
  refill(byId("moves"), items);
  const sentences = mistakes.map(({ index, before, after }) => {
    const mover = play.players[play.moves[index].player];
    return winner(play, before) >= 0
      ? `${mover} threw away the win at move ${index + 1}.`
      : `${mover}'s move ${index + 1} took the value from ${before} to ${after}.`;
  });
  byId("verdict").textContent = sentences.join(" ");
}

/**
 * The legal moves, grouped by their values. It is the only way to a move that is no part of the graph.
 * @param {Play} play
 * @param {Map<string, Verdict>} verdicts
 * @param {(name: string) => void} choose
 */
export function showOptions(play, verdicts, choose) {
  byId("options-card").hidden = verdicts.size === 0 && play.legal.every((move) => move.spot);
  /** @type {Map<string, { best: boolean, buttons: HTMLElement[] }>} */
  const groups = new Map();
  for (const { name, spot } of play.legal) {
    const { text = "", kind = "open" } = verdicts.get(name) ?? {};
    if (!groups.has(text)) groups.set(text, { best: kind === "best", buttons: [] });
    groups.get(text)?.buttons.push(html("button", { click: () => choose(name), ...pointing([spot]) }, name));
  }
  const worth = (/** @type {string} */ text) => (text === "inf" ? Number.MAX_VALUE : Number(text) || 0) * (play.turn ? -1 : 1);
  const sorted = [...groups].sort(([a, x], [b, y]) => Number(y.best) - Number(x.best) || worth(b) - worth(a));
  refill(
    byId("options"),
    sorted.flatMap(([text, { best, buttons }]) => [html("dt", { class: best && "best" }, best ? `${text}, best` : text), html("dd", {}, ...buttons)]),
  );
}
