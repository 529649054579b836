//! A position as a picture.

use super::Voronoi;
use crate::scene::Depict;

impl Depict for Voronoi {}
