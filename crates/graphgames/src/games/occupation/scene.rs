//! A position as a picture.

use super::Occupation;
use crate::scene::Depict;

impl Depict for Occupation {}
