//! An independent checker for graphgames certificates.
