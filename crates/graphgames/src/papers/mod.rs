//! The claims of the five papers, put to the test.
