//! Certificates.

use super::Voronoi;
use crate::engine::Certify;

impl Certify for Voronoi {}
