//! Pictures of a path.

use super::PathGame;
use crate::scene::Depict;

impl Depict for PathGame {}
