//! Certificates.

use super::Occupation;
use crate::engine::Certify;

impl Certify for Occupation {}
