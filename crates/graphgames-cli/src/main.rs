//! The `graphgames` command.

fn main() {}
