//! The distance game of Goddard, Sinko, Slater and Xu.
