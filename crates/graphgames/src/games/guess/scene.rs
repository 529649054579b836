//! Pictures of the guessing game.

use super::GuessInstance;
use crate::scene::Depict;

impl Depict for GuessInstance {}
