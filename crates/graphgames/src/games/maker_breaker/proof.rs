//! Certificates for Maker-Breaker games.

use super::{MakerBreakerInstance, Threshold};
use crate::engine::Certify;

impl Certify for MakerBreakerInstance {}
impl Certify for Threshold {}
