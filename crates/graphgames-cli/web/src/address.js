// The state as the part of the address after `#`, which a browser never sends anywhere.

/** @import { Setup, State } from "./types.js" */

/** @param {Setup} setup @returns {State} */
export const fresh = (setup) => ({ step: 0, computer: [false, false], values: false, numbers: false, ...setup });

/** Escapes no more than it must, so that an address can be read. @param {string} text */
const escape = (text) => encodeURIComponent(text).replace(/%(2C|3D|3A|5B|5D)/g, decodeURIComponent);

/** @param {State} state */
export function toAddress({ game, graph, moves, step, computer, values, numbers }) {
  const parts = {
    game: escape(game.replaceAll(/, (?=(?:[^"]*"[^"]*")*[^"]*$)/g, ",")),
    [typeof graph === "string" ? "graph" : "drawn"]: escape(typeof graph === "string" ? graph : JSON.stringify(graph)),
    moves: moves.map(encodeURIComponent).join(","),
    step: step ? String(step) : "",
    computer: [0, 1].filter((player) => computer[player]).join(","),
    show: [values && "values", numbers && "numbers"].filter(Boolean).join(","),
  };
  const given = Object.entries(parts).filter(([, text]) => text);
  return `#${given.map(([name, text]) => `${name}=${text}`).join("&")}`;
}

/**
 * @param {string} address
 * @returns {State | null} Null if the address names no position.
 */
export function fromAddress(address) {
  const parts = new Map(address.slice(1).split("&").map((part) => [part.split("=")[0], part.slice(part.indexOf("=") + 1)]));
  const text = (/** @type {string} */ name) => decodeURIComponent(parts.get(name) ?? "");
  const list = (/** @type {string} */ name) => parts.get(name)?.split(",").map(decodeURIComponent) ?? [];
  if (!parts.has("game")) return null;
  try {
    return {
      game: text("game"),
      graph: parts.has("drawn") ? JSON.parse(text("drawn")) : text("graph"),
      moves: list("moves"),
      step: Math.max(0, parseInt(text("step")) || 0),
      computer: ["0", "1"].map((player) => list("computer").includes(player)),
      values: list("show").includes("values"),
      numbers: list("show").includes("numbers"),
    };
  } catch {
    throw new Error("This address is damaged or cut short. Copy all of it, or start from the gallery.");
  }
}
