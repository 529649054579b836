// Taking a call such as `voronoi(rounds=2, stones=1)` apart, and putting it together again.

/** @typedef {{ name: string, given: Map<string, string> }} Call */

/** Reads a call whose arguments all have names, as the server spells them. @param {string} text @returns {Call} */
export function readCall(text) {
  const [name] = text.split("(");
  const pieces = [""];
  let depth = 0;
  for (const [token] of text.slice(name.length + 1, -1).matchAll(/"(?:\\.|[^"\\])*"|[^]/g)) {
    depth += Number("([".includes(token)) - Number(")]".includes(token));
    if (token === "," && depth === 0) pieces.push("");
    else pieces[pieces.length - 1] += token;
  }
  const named = pieces.filter((piece) => piece.includes("="));
  return { name: name.trim(), given: new Map(named.map((piece) => [piece.split("=")[0].trim(), piece.slice(piece.indexOf("=") + 1)])) };
}

/**
 * A call with some arguments changed. An empty text leaves one out.
 * @param {string} text
 * @param {[string, string][]} changes
 * @param {string} [renamed]
 */
export function changeCall(text, changes, renamed) {
  const { name, given } = readCall(text);
  const kept = [...new Map([...given, ...changes])].filter(([, value]) => value !== "");
  return (renamed ?? name) + (kept.length ? `(${kept.map((pair) => pair.join("=")).join(", ")})` : "");
}
