//! Layouts, and pictures in SVG, TikZ and DOT.
