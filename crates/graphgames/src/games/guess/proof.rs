//! Certificates for the guessing game.

use super::GuessInstance;
use crate::engine::Certify;

impl Certify for GuessInstance {}
