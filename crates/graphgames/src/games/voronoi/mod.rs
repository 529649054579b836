//! The discrete Voronoi game.
