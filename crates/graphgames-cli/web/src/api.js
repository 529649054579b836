// Requests to the server.

/** @import { Entry, Outcome, Progress, Setup, View } from "./types.js" */

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
async function post(name, request, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(request), signal }).catch(() => {
    throw new Error("The server does not answer. Is `graphgames play` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @returns {Promise<{ entries: Entry[], setup: Setup | null, largest_request: number }>} */
export const start = async () => (await post("start", {})).json();

/**
 * @param {Setup & { step: number, numbers: boolean, labels?: boolean }} request
 * @returns {Promise<View>}
 */
export const view = async (request) => (await post("view", request)).json();

/**
 * The first graph in a text. The name only hints at its format.
 * @param {string} text
 * @param {string} name
 * @returns {Promise<View>}
 */
export const read = async (text, name) => (await post("read", { text, name })).json();

/** Makes a search answer now with what it has proved. @param {string} id */
export const cancel = (id) => post("cancel", { id });

/**
 * @param {Setup & { id: string, each_move: boolean }} request
 * @param {AbortSignal} signal Hanging up stops the search.
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Outcome>}
 */
export async function solve(request, signal, onProgress) {
  const { body } = await post("solve", request, signal);
  const reader = /** @type {NonNullable<typeof body>} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The server ended the search without an answer.");
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) throw new Error(message.error);
      if (message.outcome) return message.outcome;
      onProgress(message.progress);
    }
  }
}
