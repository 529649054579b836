//! Certificates for the path games.

use super::PathGame;
use crate::engine::Certify;

impl Certify for PathGame {}
