//! The guessing game of Günther and Mustață.
