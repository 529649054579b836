// Examples from the papers, and some classics, to start from.

import { fresh, toAddress } from "./address.js";
import * as api from "./api.js";
import { byId, complain, html, picture } from "./dom.js";

const DISTANCE = "Goddard, Sinko, Slater and Xu";
const OCCUPATION = "Shapovalov";
const VORONOI = "Kiyomi, Saitoh and Uehara";
const TRANSVERSAL = "Bujtás, Dokyeesun and Klavžar";
const GUESSING = "Günther and Mustață";

/**
 * `you` is the side that the visitor takes, where 0 wants the score high, and `shown` the moves on the card.
 * @type {{ title: string, task: string, source: string, game: string, graph: string, you?: number, shown?: string }[]}
 */
const EXAMPLES = [
  {
    title: "Distance on a grid", task: "As Max, pick the source, and force the path to end in the opposite corner.", source: DISTANCE,
    game: "distance(first=max)", graph: "grid(5,5)", you: 0, shown: "0 1 6 7 12 13 18",
  },
  {
    title: "Grids of odd order", task: "Min starts. The paper conjectures that the value is 2 on all of them.", source: DISTANCE,
    game: "distance(first=min)", graph: "grid(3,5)", you: 1, shown: "7 8 13 12 11 6 1",
  },
  {
    title: "The last move", task: "A perfect matching decides who adds the last vertex. Play second, and find one.", source: DISTANCE,
    game: "last_move", graph: "petersen", you: 1, shown: "0 1 6 8",
  },
  {
    title: "Where White wins", task: "Black moves first and still gets only four of the nine vertices. Show how, as White.", source: OCCUPATION,
    game: "occupation", graph: "edges([[0,1],[1,2],[2,3],[3,4],[4,5],[0,5],[0,6],[2,7],[4,8]])", you: 1, shown: "0 3 1 2",
  },
  {
    title: "Three heavy corners", task: "Wherever Black starts, White can reach two of the corners first.", source: OCCUPATION,
    game: "occupation", graph: "simplex(2,weight=9)", you: 1, shown: "10 6 12 2 11 1",
  },
  {
    title: "Voronoi on a path", task: "With two rounds or more, White can hold Black to a draw.", source: VORONOI,
    game: "voronoi(rounds=2)", graph: "path(9)", you: 1, shown: "2 6",
  },
  {
    title: "Voronoi on a grid", task: "The paper leaves grids open. How well can you do as Black in two rounds?", source: VORONOI,
    game: "voronoi(rounds=2)", graph: "grid(5,6)", you: 0, shown: "7 21 10",
  },
  {
    title: "Meet every edge", task: "As Alice, with two picks a turn, can you stop Bob from colouring both ends of an edge?", source: TRANSVERSAL,
    game: "mct(a=2)", graph: "grid(2,5)", you: 1, shown: "1 7 3",
  },
  {
    title: "Cliques of a king's graph", task: "Alice needs a vertex in every block of four before Bob fills one.", source: TRANSVERSAL,
    game: "mct(first=bob)", graph: "king(4,4)", you: 1, shown: "5 10 4 12 1",
  },
  {
    title: "Guessing on a tree", task: "Step the clock, and watch silence rule out placements from the leaves inwards.", source: GUESSING,
    game: "guess(a_at=1, b_at=0)", graph: "kary_tree(2,3)",
  },
  {
    title: "What a cycle hides", task: "Placements on the tails are guessed, and those on the cycle never are.", source: GUESSING,
    game: "guess", graph: "pendant_paths(weighted(cycle(5),[1,3,1,1,2]))",
  },
  {
    title: "Domination", task: "Claim a dominating set before Staller takes a vertex with all its neighbours.", source: "Maker-Breaker",
    game: "mb_domination(first=staller)", graph: "cycle(8)", you: 1, shown: "0 4 1",
  },
  {
    title: "Tic-tac-toe", task: "When the second player may only block, the first can force a line.", source: "Maker-Breaker",
    game: "maker_breaker", graph: "in_a_row(3,3,3)", you: 0, shown: "4 0 2",
  },
  {
    title: "Hex", task: "Join the top row to the bottom row.", source: "Maker-Breaker",
    game: "maker_breaker", graph: "hex(4)", you: 0, shown: "6 2 9 13 3",
  },
  {
    title: "A spanning tree", task: "Claim edges that connect all the vertices, though Breaker cuts first.", source: "Maker-Breaker",
    game: "maker_breaker(sets=spanning_trees, first=breaker)", graph: "wheel(5)", you: 0, shown: "0-1 1-2 3-4 0-4",
  },
  {
    title: "Build a triangle", task: "How few turns does Maker need on the edges of a complete graph?", source: "Maker-Breaker",
    game: "maker_moves(sets=copies(complete(3)))", graph: "complete(5)", you: 1, shown: "0-1 2-3 0-2",
  },
];

/** Fills the gallery, the first time that it is shown. */
export async function showGallery() {
  const shelf = byId("examples");
  if (shelf.childElementCount) return;
  const thumbnails = EXAMPLES.map(({ title, task, source, game, graph, you }) => {
    const computer = [you === 1, you === 0];
    const href = toAddress({ ...fresh({ game, graph, moves: [] }), computer });
    const thumbnail = html("div", { class: "thumbnail", "aria-hidden": true });
    shelf.append(html("a", { class: "example card", href }, thumbnail, html("h3", {}, title), html("p", {}, task), html("cite", {}, source)));
    return thumbnail;
  });
  for (const [i, { game, graph, shown }] of EXAMPLES.entries()) {
    const view = await api.view({ game, graph, moves: shown?.split(" ") ?? [], step: 1, numbers: false, labels: false }).catch(complain);
    if (view?.problem) complain(view.problem);
    if (view) thumbnails[i].append(picture(view.svg));
  }
}
