//! The strategies in the papers' proofs.
